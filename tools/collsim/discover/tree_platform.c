#include "discover/tree_platform.h"

#include "discover/lattice_cluster.h"
#include "support/problem.h"

#include <math.h>

/* What `platform generate` assumes, for what the job could not show. */
static const double CORE_SPEED = 10e9;
static const wire UNSEEN_LOOPBACK = {200e-9, 10e9}, UNSEEN_LINK = {500e-9, 12.5e9};

static const double MOST_OVERHEAD = 0.9; /* of the time of a short message */
static const double NOTABLE_SLOWDOWN = 1.3;

/* SimGrid loads the way back with 5% of each flow, and both ways cross a backbone. */
static const double WITH_ACKNOWLEDGEMENTS = 1.05;

static timed_size size_at(const GArray *curve, guint index) { return g_array_index(curve, timed_size, index); }

static double quickest(const measured_pair *pair)
{
    double least = INFINITY;
    for (guint i = 0; i < pair->ping_pong->len; i++)
        least = fmin(least, size_at(pair->ping_pong, i).seconds);
    return least;
}

/* By how much a host's link, which was timed briefly, seemed longer than in the careful times of the same hosts. */
static double noise_in_latency(const measured_network *net)
{
    const measured_host *from = &net->hosts[net->host_of_rank[net->between.from]];
    const measured_host *to = &net->hosts[net->host_of_rank[net->between.to]];
    return fmax(0, from->link.latency + to->link.latency - quickest(&net->between)) / 2;
}

static double overhead_of(const measured_pair *pair)
{
    return fmin(pair->send_seconds, MOST_OVERHEAD * quickest(pair) / 2);
}

static wire loopback_of(const measured_pair *inside)
{
    if (!inside->ping_pong)
        return UNSEEN_LOOPBACK;
    timed_size longest = size_at(inside->ping_pong, inside->ping_pong->len - 1);
    return (wire){quickest(inside) - 2 * overhead_of(inside), (double)longest.bytes / longest.seconds};
}

static void add_switches(const measured_network *net, switch_tree *tree)
{
    switch_tree_add_switch(tree, "top", NO_SWITCH, (wire){0});
    for (int number = 1; number < net->switch_count; number++) {
        g_autofree char *name = g_strdup_printf("s%d", number);
        switch_tree_add_switch(tree, name, net->switches[number].above, net->switches[number].uplink);
    }
    for (int number = 0; number < net->switch_count; number++)
        switch_tree_set_backbone(tree, number, WITH_ACKNOWLEDGEMENTS * net->switches[number].backbone);
}

char *tree_platform_xml(const measured_network *net, GError **error)
{
    bool is_one_host = net->host_count == 1;
    if (!is_one_host && net->switch_count == 0) {
        bad_input(error, "%s has only costs; give it to `collsim platform fit PLATFORM --to`", net->source);
        return NULL;
    }
    host_interior usual = {CORE_SPEED, 1, loopback_of(&net->inside)};
    for (int host = 0; host < net->host_count; host++)
        usual.cores = MAX(usual.cores, net->hosts[host].ranks);
    double overhead = overhead_of(is_one_host ? &net->inside : &net->between);
    if (lattice_is_a_cluster(net))
        return lattice_cluster_xml(net, usual, overhead);
    g_autoptr(switch_tree) tree = switch_tree_new(usual, overhead);
    switch_tree_add_remark(tree, "Measured by `collsim measure`. Switches are named by their place in its result.");
    add_switches(net, tree);
    double excess = is_one_host ? 0 : overhead + noise_in_latency(net);
    for (const measured_host *host = net->hosts; host < net->hosts + net->host_count; host++) {
        wire link = is_one_host ? UNSEEN_LINK : host->link;
        if (!is_one_host)
            link.latency = fmax(link.latency - excess, (1 - MOST_OVERHEAD) * quickest(&net->between) / 2);
        switch_tree_add_host(tree, host->name, host->above, link, NULL);
    }
    return switch_tree_xml(tree);
}

void tree_platform_caveats(const measured_network *net, GPtrArray *notes)
{
    double slowdown = 0;
    bool has_mesh = false;
    for (int number = 0; number < net->switch_count; number++) {
        if (net->switches[number].backbone == 0)
            slowdown = fmax(slowdown, net->switches[number].slowdown);
        has_mesh |= net->switches[number].is_mesh;
    }
    if (!net->is_complete)
        g_ptr_array_add(notes, g_strdup("the time limit cut the search for groups short, so some may be missing"));
    if (net->lattice.dimensions > 0 && !lattice_is_a_cluster(net))
        g_ptr_array_add(notes, g_strdup("the network is given as one switch, since SimGrid needs its hosts' names to "
                                        "differ only in a number without leading zeros"));
    if (has_mesh && net->lattice.dimensions == 0)
        g_ptr_array_add(notes,
                        g_strdup("some latencies fit no tree, torus or dragonfly; that part is given as one switch"));
    if (slowdown > NOTABLE_SLOWDOWN)
        g_ptr_array_add(notes, g_strdup_printf("with all its links busy, a switch was %.1f times slower than the "
                                               "platform says, and no uplink explains it",
                                               slowdown));
}
