#include "measure/network/hierarchy/hierarchy.h"

#include "measure/network/hierarchy/by_contention.h"
#include "measure/network/hierarchy/by_latency.h"
#include "measure/network/hierarchy/centre.h"
#include "measure/network/hierarchy/dragonfly.h"
#include "measure/network/hierarchy/rates.h"
#include "measure/network/hierarchy/sides.h"
#include "measure/network/hierarchy/torus.h"
#include "measure/network/hierarchy/uplinks.h"

#include <math.h>
#include <string.h>

/* The share of the time by which each step must end. A step leaves what it does not use to the next. */
static const double LATENCY_ENDS = 0.2, FIRST_RATES_END = 0.4, CONTENTION_ENDS = 0.76, CHECKS_END = 0.84;
static const double RATES_END = 0.97;

/* A search takes about this many durations, those of late flows included. */
enum { DURATIONS_FOR_A_HOST = 45, DURATIONS_BESIDES = 100 };
enum { MOST_REVISIONS = 6 };

/* Splits switches until each has been searched since it last changed. Gives whether there was one to search. */
static bool split_all(search *s, void (*split)(search *, int node))
{
    network_tree *tree = &s->tree;
    bool any = false;
    for (int node = tree->hosts; node < tree->size; node++)
        if (tree_is_switch(tree, node) && !tree->at[node].searched && !out_of_time(s)) {
            tree->at[node].searched = any = true;
            split(s, node);
            node = tree->hosts - 1;
        }
    return any;
}

/* The routes of a mesh set some of its routers apart by chance. Such small groups beside loose hosts go again. */
static void flatten_meshes(network_tree *tree)
{
    for (int link = tree->hosts; link < tree->size; link++) {
        if (!tree_has_uplink(tree, link))
            continue;
        const tree_node *lower = &tree->at[link], *upper = &tree->at[lower->parent];
        if (upper->is_mesh && upper->first_child < tree->hosts && !lower->is_mesh && lower->hosts < upper->hosts / 4)
            tree_merge(tree, link);
    }
}

/* Only a least rate is known of an uplink that limits nothing. It gets all that its group can send. */
static void widen_idle_uplinks(network_tree *tree, int node)
{
    tree_node *lower = &tree->at[node];
    double inside = 0;
    for (int child = lower->first_child; child != NO_NODE; child = tree->at[child].next_sibling) {
        widen_idle_uplinks(tree, child);
        inside += tree->at[child].uplink.rate;
    }
    if (node != tree->top && !lower->uplink.limits)
        lower->uplink.rate = inside;
}

static lattice find_lattice(search *s)
{
    embedding e;
    lattice found = {NO_LATTICE};
    if (embedding_begin(&e, s)) {
        found = find_torus(&e);
        found = found.kind == NO_LATTICE ? find_dragonfly(&e) : found;
        memcpy(found.neighbours, e.neighbours, sizeof e.neighbours);
    }
    embedding_free(&e);
    return found;
}

hierarchy find_hierarchy(prober *network, double seconds)
{
    int hosts = network->hosts;
    double start = network->now(network);
    AUTO_FREE float *latencies = allocate_zeroed((size_t)hosts * hosts, sizeof *latencies);
    search s = {network, tree_new(hosts), .latencies = latencies, .deadline = start + LATENCY_ENDS * seconds};

    network->announce(network, "latencies between hosts");
    calibrate_latency(&s);
    lattice found = find_lattice(&s);
    s.tree.at[s.tree.top].searched = s.tree.at[s.tree.top].is_mesh = found.kind != NO_LATTICE;
    split_all(&s, split_by_latency);
    flatten_meshes(&s.tree);
    for (int node = hosts; node < s.tree.size; node++)
        s.tree.at[node].searched = found.kind != NO_LATTICE;

    network->announce(network, "each host's link");
    s.deadline = start + FIRST_RATES_END * seconds;
    calibrate_rates(&s, seconds / (DURATIONS_FOR_A_HOST * hosts + DURATIONS_BESIDES));
    rate_new_uplinks(&s);

    network->announce(network, "which hosts share an uplink");
    s.grace = (CHECKS_END - CONTENTION_ENDS) * seconds;
    for (int revision = 0; revision < MOST_REVISIONS; revision++) {
        s.deadline = start + CONTENTION_ENDS * seconds;
        if (!split_all(&s, split_by_contention))
            break;
        s.deadline = start + CHECKS_END * seconds;
        merge_idle_uplinks(&s);
        correct_sides(&s);
    }
    bool groups_cut_short = s.cut_short;

    network->announce(network, "what each link carries");
    s.deadline = start + RATES_END * seconds;
    assign_rates(&s);
    if (found.kind == DRAGONFLY)
        count_cables(&s, &found);
    s.deadline = start + seconds;
    assign_latencies(&s);
    tree_centre(&s.tree);
    widen_idle_uplinks(&s.tree, s.tree.top);
    return (hierarchy){s.tree, groups_cut_short, s.is_noisy, found};
}
