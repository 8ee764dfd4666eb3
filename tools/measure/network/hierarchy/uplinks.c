#include "measure/network/hierarchy/uplinks.h"

#include "measure/network/hierarchy/traffic.h"

#include <math.h>
#include <string.h>

/* A clear bottleneck passes at most this share of what is offered. In a mesh, any set of hosts loses some. */
static const double CLEAR_SHARE = 0.65, CLEAR_SHARE_IN_A_MESH = 0.4;
/* An uplink that passes more than this share may be only noise, and gets longer experiments. */
static const double DOUBTFUL_SHARE = 0.55, DOUBTFUL_DURATIONS = 3;
enum { CUT_ATTEMPTS = 4, ISOLATION_ROUNDS = 2, ISOLATION_ROUNDS_IN_A_MESH = 8, NOISY_RETRIES = 2 };

/* Pairs the side's links at random. Gives the number of transfers. */
static int pair_off(search *s, side part, int *links, double share, transfer *transfers)
{
    memcpy(links, part.links, part.count * sizeof *links);
    shuffle(&s->random_state, links, part.count);
    for (int i = 0; i < part.count / 2; i++) {
        side a = {part.node, &links[2 * i], 1}, b = {part.node, &links[2 * i + 1], 1};
        double rate = fmin(side_capacity(&s->tree, a), side_capacity(&s->tree, b));
        transfers[i] = (transfer){a, b, rate, share * rate * s->duration};
    }
    return part.count / 2;
}

/* Runs all the transfers, and gives the mean over the first few of the time that they took. */
static double time_first(search *s, transfer *transfers, int first, int all)
{
    run_transfers(s, transfers, all, BOTH_WAYS);
    double sum = 0;
    for (int i = 0; i < first; i++)
        sum += transfers[i].bytes / transfers[i].rate;
    return sum / first;
}

/* No route between two outsiders leads through a group of a tree, as it does through any part of a torus. */
static bool is_isolated(search *s, side group, side rest, double share_that_passes)
{
    const double disturbed = s->is_noisy ? 1.3 : 1.1;
    AUTO_FREE int *links = allocate_zeroed(group.count + rest.count, sizeof *links);
    AUTO_FREE transfer *transfers = allocate_zeroed(group.count + rest.count, sizeof *transfers);
    int rounds = s->tree.at[group.node].is_mesh ? ISOLATION_ROUNDS_IN_A_MESH : ISOLATION_ROUNDS;
    for (int round = 0; round < rounds; round++) {
        int inner = pair_off(s, group, links, 1, transfers);
        int all = inner + pair_off(s, rest, links + group.count, share_that_passes, transfers + inner);
        double beside = time_first(s, transfers, inner, all);
        for (int i = 0; s->is_noisy && i < NOISY_RETRIES && beside > disturbed * s->duration; i++)
            beside = fmin(beside, time_first(s, transfers, inner, all));
        if (beside > disturbed * s->duration && beside > disturbed * time_first(s, transfers, inner, inner))
            return false;
    }
    return true;
}

bool try_group(search *s, int node, const int *members, int count, evidence needed)
{
    network_tree *tree = &s->tree;
    AUTO_FREE int *others = allocate_zeroed(tree->hosts, sizeof *others);
    AUTO_FREE bool *is_member = allocate_zeroed(tree->size, sizeof *is_member);
    for (int i = 0; i < count; i++)
        is_member[members[i]] = true;
    int all = tree_links(tree, node, others), rest = 0;
    for (int i = 0; i < all; i++)
        if (!is_member[others[i]])
            others[rest++] = others[i];
    if (count < 2 || rest < 2)
        return false;

    transfer out = {{node, members, count}, {node, others, rest}, .fills_from = true};
    double offered = fmin(side_capacity(tree, out.from), side_capacity(tree, out.to)), best = 0;
    double clear = tree->at[node].is_mesh ? CLEAR_SHARE_IN_A_MESH : CLEAR_SHARE;
    for (int attempt = 0; attempt < CUT_ATTEMPTS; attempt++) {
        out.load = headroom(attempt) * offered;
        best = fmax(best, rate_alone(s, out, BOTH_WAYS, attempt ? best : offered / 2, s->duration));
        if (!is_bottleneck(s, best, offered) || (needed == CLEAR_BOTTLENECK && best > clear * offered))
            return false;
    }
    if (!is_isolated(s, out.from, out.to, best / offered))
        return false;
    tree_split(tree, node, members, count, (link_figures){.rate = best});
    return true;
}

static double share_of(const tree_node *lower) { return lower->uplink.rate / fmin(lower->inside, lower->outside); }

static void time_again(search *s, int link, int attempts, double duration)
{
    link_figures *figures = &s->tree.at[link].uplink;
    for (int attempt = 0; attempt < attempts && !out_of_time(s); attempt++) {
        figures->rate = fmax(figures->rate, rate_of_link(s, link, BOTH_WAYS, headroom(attempt), duration));
        tree_refresh(&s->tree);
    }
}

static bool is_from_contention(const network_tree *tree, int link)
{
    return tree_has_uplink(tree, link) && !tree->at[link].uplink.shown_by_latency;
}

/* One at a time, the idlest first: of two links in a row with one rate, one is needed. */
static void merge_while_idle(search *s)
{
    network_tree *tree = &s->tree;
    for (;;) {
        int idlest = NO_NODE;
        for (int link = tree->hosts; link < tree->size; link++)
            if (is_from_contention(tree, link) &&
                (idlest == NO_NODE || share_of(&tree->at[link]) > share_of(&tree->at[idlest])))
                idlest = link;
        if (idlest == NO_NODE || is_bottleneck(s, share_of(&tree->at[idlest]), 1))
            return;
        tree_merge(tree, idlest);
    }
}

void merge_idle_uplinks(search *s)
{
    network_tree *tree = &s->tree;
    for (int link = tree->hosts; link < tree->size; link++)
        if (tree_has_uplink(tree, link))
            time_again(s, link, 2, s->duration);
    merge_while_idle(s);
    for (int link = tree->hosts; link < tree->size; link++)
        if (is_from_contention(tree, link) && share_of(&tree->at[link]) > DOUBTFUL_SHARE)
            time_again(s, link, CUT_ATTEMPTS, DOUBTFUL_DURATIONS * s->duration);
    merge_while_idle(s);
}
