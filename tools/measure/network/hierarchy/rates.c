#include "measure/network/hierarchy/rates.h"

#include "measure/network/hierarchy/traffic.h"
#include "measure/network/hierarchy/uplinks.h"

#include <math.h>

/* An experiment must dwarf a token bucket's burst, the latency, the skew of its start and the machine's hiccups. */
static const double LEAST_BYTES = 512 << 10, LEAST_DURATION = 200e-6;
static const double LATENCIES_IN_A_DURATION = 200, JITTERS_IN_A_DURATION = 10;
static const double LEAST_NOISY_DURATION = 10e-3; /* a few of a scheduler's time slices */
static const double BYTES_IN_A_HURRY = 128 << 10; /* no time limit makes an experiment shorter */
static const double QUIET_JITTER = 0.002;         /* of a duration */
enum { JITTER_SAMPLES = 8 };

static const double FINAL_DURATIONS = 2; /* for a figure that is reported */
static const double AGREEMENT = 0.03;    /* between a link's two best rates */
static const double MOST_BURST = 0.08;   /* by which the shorter experiments of the search may have flattered it */
enum { MOST_ATTEMPTS = 6 };

/* Rates within this share of each other are those of equal links. */
static double equal_within(const search *s) { return s->is_noisy ? 0.1 : 0.04; }

static transfer between(int from, int to, double bytes) { return (transfer){{from}, {to}, .bytes = bytes}; }

static double time_first_pair(search *s, double bytes)
{
    transfer pair = between(0, 1, bytes);
    run_transfers(s, &pair, 1, BOTH_WAYS);
    return bytes / pair.rate;
}

/* Gives the rate between the first two hosts. */
static double choose_duration(search *s, double longest)
{
    s->duration = fmin(longest, fmax(LEAST_DURATION, LATENCIES_IN_A_DURATION * s->longest_latency));
    double bytes = BYTES_IN_A_HURRY, seconds[JITTER_SAMPLES];
    for (;; bytes *= 2) {
        double time = fmin(time_first_pair(s, bytes), time_first_pair(s, bytes));
        if (2 * time > longest || (bytes >= LEAST_BYTES && 2 * time >= s->duration))
            break;
    }
    for (int i = 0; i < JITTER_SAMPLES; i++)
        seconds[i] = time_first_pair(s, bytes);
    sort_rising(seconds, JITTER_SAMPLES);
    double jitter = seconds[JITTER_SAMPLES - 2] - seconds[0], rate = bytes / seconds[0];
    s->is_noisy = jitter > QUIET_JITTER * seconds[0];
    double wanted = fmax(s->duration, LEAST_BYTES / rate);
    if (s->is_noisy)
        wanted = fmax(wanted, fmax(LEAST_NOISY_DURATION, JITTERS_IN_A_DURATION * jitter));
    s->duration = fmax(BYTES_IN_A_HURRY / rate, fmin(longest, wanted));
    return rate;
}

static void time_hosts(search *s, int a, int b, double guess)
{
    double rate = rate_alone(s, between(a, b, 0), BOTH_WAYS, guess, s->duration);
    s->tree.at[a].uplink.rate = fmax(s->tree.at[a].uplink.rate, rate);
    s->tree.at[b].uplink.rate = fmax(s->tree.at[b].uplink.rate, rate);
}

/* On the same switch, if there is one. */
static int neighbour_of(const network_tree *tree, int host)
{
    int next = tree->at[host].next_sibling, first = tree->at[tree->at[host].parent].first_child;
    return tree->at[next != NO_NODE && (next < tree->hosts || first == host) ? next : first].first_host;
}

void calibrate_rates(search *s, double longest)
{
    network_tree *tree = &s->tree;
    double first = choose_duration(s, longest);
    int fastest = 0;
    for (int host = 0; host < tree->hosts; host++) {
        if (tree->at[host].uplink.rate == 0 && out_of_time(s))
            tree->at[host].uplink.rate = first;
        else if (tree->at[host].uplink.rate == 0)
            time_hosts(s, host, neighbour_of(tree, host), first);
        fastest = tree->at[host].uplink.rate > tree->at[fastest].uplink.rate ? host : fastest;
    }
    /* Only one of a slow pair need be slow. */
    for (int host = 0; host < tree->hosts && !out_of_time(s); host++)
        if (tree->at[host].uplink.rate < (1 - equal_within(s)) * tree->at[fastest].uplink.rate)
            time_hosts(s, host, fastest, tree->at[host].uplink.rate);
    tree_refresh(tree);
}

static void rate_uplinks_below(search *s, int node, int attempt)
{
    network_tree *tree = &s->tree;
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        if (tree_is_switch(tree, child))
            rate_uplinks_below(s, child, attempt);
    if (node == tree->top || out_of_time(s))
        return;
    link_figures *link = &tree->at[node].uplink;
    double rate = rate_of_link(s, node, BOTH_WAYS, headroom(attempt), s->duration);
    link->rate = attempt ? fmax(link->rate, rate) : rate;
    tree_refresh(tree);
}

void rate_new_uplinks(search *s)
{
    for (int attempt = 0; attempt < 3; attempt++)
        rate_uplinks_below(s, s->tree.top, attempt);
}

typedef struct {
    double best, second;
} attempts;

static bool is_settled(const search *s, int link, attempts so_far, int attempt)
{
    if (!s->is_noisy)
        return attempt >= (link < s->tree.hosts ? 2 : 4);
    /* One way is no slower than both ways at once. */
    bool is_plausible = so_far.best > (1 - AGREEMENT) * s->tree.at[link].uplink.rate;
    return is_plausible && so_far.second > (1 - AGREEMENT) * so_far.best;
}

/* Attempts at one link are far apart in time, so that one spell of noise does not spoil them all. */
static void time_all_links(search *s, double *rates)
{
    network_tree *tree = &s->tree;
    AUTO_FREE attempts *found = allocate_zeroed(tree->size, sizeof *found);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
        for (int link = tree->size - 1; link >= 0; link--) {
            if (!tree_has_uplink(tree, link) || is_settled(s, link, found[link], attempt) || out_of_time(s))
                continue;
            /* A host of a mesh has several links, of which a message takes one. */
            bool in_mesh = link < tree->hosts && tree->at[tree->at[link].parent].is_mesh;
            double rate =
                rate_of_link(s, link, ONE_WAY, in_mesh ? 1 : headroom(attempt), FINAL_DURATIONS * s->duration);
            found[link].second = fmax(found[link].second, fmin(rate, found[link].best));
            found[link].best = fmax(found[link].best, rate);
            tree->at[link].uplink.rate = fmax(tree->at[link].uplink.rate, rate);
            tree_refresh(tree);
        }
    for (int link = 0; link < tree->size; link++)
        if (tree_has_uplink(tree, link)) {
            bool is_credible = found[link].best > (1 - MOST_BURST) * tree->at[link].uplink.rate;
            rates[link] = is_credible ? found[link].best : tree->at[link].uplink.rate;
        }
}

void assign_rates(search *s)
{
    network_tree *tree = &s->tree;
    AUTO_FREE double *rates = allocate_zeroed(tree->size, sizeof *rates);
    time_all_links(s, rates);
    equalize(rates, tree->size, equal_within(s), 0);
    for (int link = 0; link < tree->size; link++)
        tree->at[link].uplink.rate = rates[link];
    tree_refresh(tree);
    for (int link = tree->hosts; link < tree->size; link++) {
        tree_node *lower = &tree->at[link];
        double offered = fmin(lower->inside, lower->outside);
        lower->uplink.limits = !lower->uplink.shown_by_latency || is_bottleneck(s, rates[link], offered);
    }
}
