#include "measure/network/hierarchy/rates.h"

#include "measure/network/hierarchy/by_contention.h"
#include "measure/network/hierarchy/traffic.h"

#include <math.h>

/* An experiment must dwarf a token bucket's burst, the latency, the skew of its start and the machine's hiccups. */
static const double LEAST_BYTES = 512 << 10, LEAST_DURATION = 200e-6;
static const double LATENCIES_IN_A_DURATION = 200, JITTERS_IN_A_DURATION = 10;
static const double FIRST_BYTES = 64 << 10;
static const double QUIET_JITTER = 0.002; /* of a duration */
enum { JITTER_SAMPLES = 8 };

static const double FINAL_DURATIONS = 2; /* for a figure that is reported */
static const double AGREEMENT = 0.03;    /* between a link's two best rates */
enum { MOST_ATTEMPTS = 6 };

/* Rates within this share of each other are those of equal links. */
static double equal_within(const search *s) { return s->is_noisy ? 0.1 : 0.04; }

static transfer between(int from, int to, double bytes) { return (transfer){{from}, {to}, .bytes = bytes}; }

/* Gives the rate between the first two hosts. */
static double choose_duration(search *s, double longest)
{
    s->duration = fmin(longest, fmax(LEAST_DURATION, LATENCIES_IN_A_DURATION * s->longest_latency));
    transfer pair = between(0, 1, FIRST_BYTES);
    for (;; pair.bytes *= 2) {
        run_transfers(s, &pair, 1, BOTH_WAYS);
        if (pair.seconds > longest)
            run_transfers(s, &pair, 1, BOTH_WAYS);
        if (pair.seconds > longest || (pair.bytes >= LEAST_BYTES && pair.seconds >= s->duration / 2))
            break;
    }
    double seconds[JITTER_SAMPLES];
    for (int i = 0; i < JITTER_SAMPLES; i++) {
        run_transfers(s, &pair, 1, BOTH_WAYS);
        seconds[i] = pair.seconds;
    }
    sort_rising(seconds, JITTER_SAMPLES);
    double jitter = seconds[JITTER_SAMPLES - 2] - seconds[0], rate = pair.bytes / seconds[0];
    s->is_noisy = jitter > QUIET_JITTER * seconds[0];
    s->duration = fmin(longest, fmax(s->duration, fmax(LEAST_BYTES / rate, JITTERS_IN_A_DURATION * jitter)));
    return rate;
}

static void time_hosts(search *s, int a, int b, double guess)
{
    double rate = rate_alone(s, between(a, b, 0), BOTH_WAYS, guess, s->duration);
    s->tree.at[a].uplink.rate = fmax(s->tree.at[a].uplink.rate, rate);
    s->tree.at[b].uplink.rate = fmax(s->tree.at[b].uplink.rate, rate);
}

void calibrate_rates(search *s, double longest)
{
    network_tree *tree = &s->tree;
    double first = choose_duration(s, longest);
    tree->at[0].uplink.rate = tree->at[1].uplink.rate = first;
    int fastest = 0;
    for (int host = 0; host < tree->hosts; host += 2) {
        int partner = host + 1 < tree->hosts ? host + 1 : host - 1;
        if (out_of_time(s))
            tree->at[host].uplink.rate = tree->at[partner].uplink.rate = first;
        else
            time_hosts(s, host, partner, first);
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
    double rate = rate_of_link(s, node, BOTH_WAYS, attempt, s->duration);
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
    AUTO_FREE attempts *found = allocate(tree->size, sizeof *found);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
        for (int link = tree->size - 1; link >= 0; link--) {
            if (!tree_has_uplink(tree, link) || is_settled(s, link, found[link], attempt) || out_of_time(s))
                continue;
            double rate = rate_of_link(s, link, ONE_WAY, attempt, FINAL_DURATIONS * s->duration);
            found[link].second = fmax(found[link].second, fmin(rate, found[link].best));
            found[link].best = fmax(found[link].best, rate);
        }
    for (int link = 0; link < tree->size; link++)
        if (tree_has_uplink(tree, link))
            rates[link] = fmax(found[link].best, tree->at[link].uplink.rate);
}

void assign_rates(search *s)
{
    network_tree *tree = &s->tree;
    AUTO_FREE double *rates = allocate(tree->size, sizeof *rates);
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
