#include "measure/network/hierarchy/sides.h"

#include "measure/network/hierarchy/traffic.h"

#include <math.h>
#include <string.h>

/* The shares of what its ends can carry that a probe asks for. The receiver also takes in some of the crowd. */
static const double SENDER_LOAD = 0.85, RECEIVER_LOAD = 0.5;
static const double CROWDING = 3;        /* a flow of the crowd gets the slowest probe's rate over this */
static const double CROWD_DURATIONS = 2; /* so that it outlasts a probe that is on time */
static const double CLEARLY_LATER = 1.4; /* on one side than on the other */
enum { MOST_CROWD = 512, NOISY_ATTEMPTS = 3 };

/* A host, and what it can send through the switch at one end of the uplink. */
typedef struct {
    int host;
    double rate;
} endpoint;

/* One end of an uplink. */
typedef struct {
    int node;
    int count, *links;      /* the switch's others */
    endpoint *spokesmen;    /* one for each */
    int host_count, *hosts; /* for the crowd */
} shore;

static endpoint fastest_beyond(const network_tree *tree, int node, int link)
{
    int far = tree_far_end(tree, node, link);
    if (far < tree->hosts)
        return (endpoint){far, tree->at[far].uplink.rate};
    AUTO_FREE int *links = allocate_zeroed(tree->hosts, sizeof *links);
    side further = side_beyond(tree, node, link, links);
    int widest = links[0];
    for (int i = 1; i < further.count; i++)
        if (tree_capacity(tree, far, links[i]) > tree_capacity(tree, far, widest))
            widest = links[i];
    endpoint found = fastest_beyond(tree, far, widest);
    return (endpoint){found.host, fmin(found.rate, tree->at[link].uplink.rate)};
}

static shore shore_new(search *s, int node, int uplink)
{
    const network_tree *tree = &s->tree;
    shore end = {node, .links = allocate_zeroed(tree->hosts, sizeof(int)),
                 .hosts = allocate_zeroed(tree->hosts, sizeof(int))};
    side links = side_beyond(tree, tree_far_end(tree, node, uplink), uplink, end.links);
    end.count = links.count;
    end.host_count = pick_hosts(s, links, end.hosts);
    shuffle(&s->random_state, end.links, end.count);
    end.spokesmen = allocate_zeroed(end.count, sizeof *end.spokesmen);
    for (int i = 0; i < end.count; i++)
        end.spokesmen[i] = fastest_beyond(tree, node, end.links[i]);
    return end;
}

static void shore_free(shore *end)
{
    free(end->links);
    free(end->spokesmen);
    free(end->hosts);
}

static flow probe_between(const search *s, endpoint from, endpoint to)
{
    return (flow){from.host, to.host, fmin(SENDER_LOAD * from.rate, RECEIVER_LOAD * to.rate) * s->duration};
}

/* Times the probes while a crowd flows through the uplink. */
static void run_in_crowd(search *s, double capacity, const shore *from, const shore *to, flow *probes, int count)
{
    double slowest = capacity;
    for (int i = 0; i < count; i++)
        slowest = fmin(slowest, probes[i].bytes / s->duration);
    int crowd = (int)fmin(fmin(MOST_CROWD, (double)from->host_count * to->host_count), CROWDING * capacity / slowest);
    AUTO_FREE flow *flows = memcpy(allocate_zeroed(count + crowd, sizeof *flows), probes, count * sizeof *flows);
    /* Every host takes its turn, and no pair comes twice. */
    int cycle = from->host_count, all = count;
    while (cycle % to->host_count)
        cycle += from->host_count;
    for (int i = 0; i < crowd; i++)
        flows[all++] = (flow){from->hosts[i % from->host_count], to->hosts[(i + i / cycle) % to->host_count],
                              CROWD_DURATIONS * s->duration * capacity / crowd};
    s->network->run_flows(s->network, flows, all, s->duration);
    memcpy(probes, flows, count * sizeof *flows);
}

static endpoint fastest_but(const shore *end, int left_out)
{
    endpoint fastest = {0};
    for (int i = 0; i < end->count; i++)
        if (i != left_out && end->spokesmen[i].rate > fastest.rate)
            fastest = end->spokesmen[i];
    return fastest;
}

/* The suspect sends to each shore, with the crowd flowing the same way. */
static bool belongs_across(search *s, double capacity, const shore *all_near, const shore *far, int suspect)
{
    AUTO_FREE int *links = allocate_zeroed(all_near->count, sizeof *links),
                  *hosts = allocate_zeroed(s->tree.hosts, sizeof *hosts);
    shore others = *all_near, *near = &others; /* the suspect's own hosts stay out of the crowd */
    for (int i = 1; i < near->count; i++)
        links[i - 1] = near->links[(suspect + i) % near->count];
    near->host_count = pick_hosts(s, (side){near->node, links, near->count - 1}, near->hosts = hosts);
    endpoint sender = near->spokesmen[suspect], partners[] = {fastest_but(near, suspect), fastest_but(far, -1)};
    partners[0].rate = partners[1].rate = fmin(partners[0].rate, partners[1].rate);
    double to_near = INFINITY, to_far = INFINITY;
    for (int attempt = 0; attempt < (s->is_noisy ? NOISY_ATTEMPTS : 1); attempt++) {
        flow probe = probe_between(s, sender, partners[0]);
        run_in_crowd(s, capacity, far, near, &probe, 1);
        to_near = fmin(to_near, probe.seconds);
        if (to_near < s->duration)
            return false;
        probe = probe_between(s, sender, partners[1]);
        run_in_crowd(s, capacity, near, far, &probe, 1);
        to_far = fmin(to_far, probe.seconds);
    }
    return to_near > CLEARLY_LATER * to_far;
}

/* All the links of a shore are screened at once, each sending to the next. Gives one that must move, or NO_NODE. */
static int find_stray(search *s, int node, int uplink)
{
    double capacity = s->tree.at[uplink].uplink.rate;
    shore near = shore_new(s, node, uplink), far = shore_new(s, tree_far_end(&s->tree, node, uplink), uplink);
    AUTO_FREE flow *ring = allocate_zeroed(near.count, sizeof *ring);
    for (int i = 0; i < near.count; i++)
        ring[i] = probe_between(s, near.spokesmen[i], near.spokesmen[(i + 1) % near.count]);
    run_in_crowd(s, capacity, &far, &near, ring, near.count);
    int stray = NO_NODE;
    for (int i = 0; i < near.count && stray == NO_NODE && !out_of_time(s); i++)
        if (ring[i].seconds > s->duration && belongs_across(s, capacity, &near, &far, i))
            stray = near.links[i];
    shore_free(&near);
    shore_free(&far);
    return stray;
}

/* Gives whether the uplink changed. */
static bool correct_one(search *s, int uplink)
{
    network_tree *tree = &s->tree;
    int node = uplink, stray = find_stray(s, node, uplink);
    if (stray == NO_NODE)
        stray = find_stray(s, node = tree->at[uplink].parent, uplink);
    if (stray == NO_NODE)
        return false;
    tree_move_across(tree, node, stray, uplink);
    if (tree_has_uplink(tree, uplink)) { /* its rate included the stray's */
        double rate = rate_of_link(s, uplink, BOTH_WAYS, headroom(0), s->duration);
        tree->at[uplink].uplink.rate = fmax(rate, rate_of_link(s, uplink, BOTH_WAYS, headroom(1), s->duration));
        tree_refresh(tree);
    }
    return true;
}

void correct_sides(search *s)
{
    const network_tree *tree = &s->tree;
    for (int link = tree->hosts; link < tree->size; link++)
        for (int moves = 0; moves < tree->hosts && tree_has_uplink(tree, link) && !out_of_time(s); moves++)
            if (tree->at[link].uplink.shown_by_latency || !correct_one(s, link))
                break;
}
