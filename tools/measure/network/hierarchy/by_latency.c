#include "measure/network/hierarchy/by_latency.h"

#include "measure/random.h"

#include <math.h>

static const double LEAST_NOISE = 0.02; /* of the usual latency */
static const double NOISES_IN_A_GAP = 5;
enum { CALIBRATED_PAIRS = 12, CALIBRATION_PINGS = 3 };
enum { HOST_PIVOTS = 12, GROUP_PIVOTS = 6 }; /* that may show nothing before a switch counts as flat */
enum { LEAST_QUARTETS = 16 };
/* Among fewer links, two or three odd latencies would pass for a mesh, in which a mild bottleneck goes unseen. */
enum { LEAST_LINKS_IN_A_MESH = 9 };

double latency_between(search *s, int a, int b)
{
    if (a == b)
        return 0;
    float *known = &s->latencies[a < b ? (size_t)a * s->tree.hosts + b : (size_t)b * s->tree.hosts + a];
    if (*known == 0)
        *known = (float)s->network->ping(s->network, a, b);
    return *known;
}

void calibrate_latency(search *s)
{
    int hosts = s->tree.hosts;
    double least[CALIBRATED_PAIRS], spread[CALIBRATED_PAIRS], most[CALIBRATED_PAIRS] = {0};
    for (int ping = 0; ping < CALIBRATION_PINGS; ping++)
        for (int i = 0; i < CALIBRATED_PAIRS; i++) {
            double seconds = s->network->ping(s->network, 0, 1 + i * (hosts - 1) / CALIBRATED_PAIRS);
            least[i] = ping ? fmin(least[i], seconds) : seconds;
            most[i] = fmax(most[i], seconds);
            spread[i] = most[i] - least[i];
        }
    s->usual_latency = quantile(least, CALIBRATED_PAIRS, 0.5);
    s->longest_latency = least[CALIBRATED_PAIRS - 1];
    s->latency_jitter = quantile(spread, CALIBRATED_PAIRS, 0.75);
    s->latency_noise = fmax(LEAST_NOISE * least[0], s->latency_jitter);
}

typedef struct {
    int link, host;
    double nearness; /* to the pivot */
} branch;

static int by_nearness(const void *a, const void *b)
{
    const branch *first = a, *second = b;
    int order = (first->nearness < second->nearness) - (first->nearness > second->nearness);
    return order ? order : first->link - second->link;
}

static int another(search *s, int count, int taken)
{
    return (taken + 1 + random_below(&s->random_state, count - 1)) % count;
}

/* The four-point condition. If one link parts a and b from x and y, both ways to pair them across it take equally
 * long, and longer than a with b and x with y. */
static bool is_one_link(search *s, const branch *near, int near_count, const branch *far, int far_count)
{
    int smaller = near_count < far_count ? near_count : far_count;
    for (int trial = 0; trial < LEAST_QUARTETS || trial < smaller; trial++) {
        int i = trial % near_count, j = trial % far_count;
        int a = near[i].host, b = near[another(s, near_count, i)].host;
        int x = far[j].host, y = far[another(s, far_count, j)].host;
        double across = latency_between(s, a, x) + latency_between(s, b, y),
               crosswise = latency_between(s, a, y) + latency_between(s, b, x);
        double apart = latency_between(s, a, b) + latency_between(s, x, y), excess = fmin(across, crosswise) - apart;
        if (excess < NOISES_IN_A_GAP * s->latency_noise || fabs(across - crosswise) > excess / NOISES_IN_A_GAP)
            return false;
    }
    return true;
}

/* Sorts the branches by where they leave the path from the reference to the pivot, which comes first. Gives how many
 * come before the first gap, or 0 if there is none. */
static int nearest_to(search *s, int pivot, int reference, branch *branches, int count)
{
    for (int i = 0; i < count; i++) {
        int host = branches[i].host;
        if (host == pivot || host == reference)
            branches[i].nearness = host == pivot ? INFINITY : -INFINITY;
        else
            branches[i].nearness = latency_between(s, reference, host) - latency_between(s, pivot, host);
    }
    qsort(branches, count, sizeof *branches, by_nearness);
    for (int near = 2; near <= count - 2; near++)
        if (branches[near - 1].nearness - branches[near].nearness > NOISES_IN_A_GAP * s->latency_noise)
            return near;
    return 0;
}

static bool latency_has_changed(search *s, int a, int b)
{
    double before = latency_between(s, a, b);
    return a != b && fabs(s->network->ping(s->network, a, b) - before) > NOISES_IN_A_GAP / 2 * s->latency_noise;
}

/* A mesh's odd latencies are its routes', and come again. Those of a busy host do not, and it may be any host. */
static bool latencies_repeat(search *s, int reference, const branch *branches, int count)
{
    int changed = 0, asked = 0;
    for (int i = 0; i < count && i < CALIBRATED_PAIRS; i++, asked += 2) {
        changed += latency_has_changed(s, reference, branches[i].host);
        changed += latency_has_changed(s, branches[i].host, branches[another(s, count, i)].host);
    }
    return changed <= asked / CALIBRATED_PAIRS / 2;
}

void split_by_latency(search *s, int node)
{
    network_tree *tree = &s->tree;
    AUTO_FREE int *links = allocate_zeroed(tree->hosts, sizeof *links);
    int count = tree_links(tree, node, links);
    if (count < 4)
        return;
    AUTO_FREE branch *branches = allocate_zeroed(count, sizeof *branches);
    int reference = tree->hosts;
    for (int i = 0; i < count; i++) {
        branches[i] = (branch){links[i], tree_far_host(tree, node, links[i])};
        reference = branches[i].host < reference ? branches[i].host : reference;
    }
    shuffle(&s->random_state, links, count);
    int host_pivots = 0, group_pivots = 0, false_gaps = 0;
    for (int i = 0; i < count && !out_of_time(s); i++) {
        int pivot = tree_far_host(tree, node, links[i]);
        bool is_host = links[i] < tree->hosts;
        if (pivot == reference || (is_host ? host_pivots == HOST_PIVOTS : group_pivots == GROUP_PIVOTS))
            continue;
        ++*(is_host ? &host_pivots : &group_pivots);
        int near = nearest_to(s, pivot, reference, branches, count);
        if (near && is_one_link(s, branches, near, branches + near, count - near)) {
            for (int member = 0; member < near; member++)
                links[member] = branches[member].link;
            tree_split(tree, node, links, near, (link_figures){.rate = INFINITY, .shown_by_latency = true});
            return;
        }
        false_gaps += near > 0;
    }
    tree->at[node].is_mesh = count >= LEAST_LINKS_IN_A_MESH && 2 * false_gaps > host_pivots + group_pivots &&
                             latencies_repeat(s, reference, branches, count);
}

/* Two hosts whose paths to a link join at `node`, its end; or that end twice, if it is a host. */
static void pick_two_hosts(search *s, int node, int link, int hosts[2])
{
    hosts[0] = hosts[1] = node;
    if (node < s->tree.hosts)
        return;
    AUTO_FREE int *links = allocate_zeroed(s->tree.hosts, sizeof *links);
    int count = tree_links(&s->tree, node, links), found = 0;
    shuffle(&s->random_state, links, count);
    for (int i = 0; i < count && found < 2; i++)
        if (links[i] != link)
            hosts[found++] = tree_far_host(&s->tree, node, links[i]);
}

static double latency_of_link(search *s, int link)
{
    enum { QUARTETS = 3 };
    double estimates[QUARTETS];
    for (int i = 0; i < QUARTETS; i++) {
        int near[2], far[2];
        pick_two_hosts(s, link, link, near);
        pick_two_hosts(s, s->tree.at[link].parent, link, far);
        double across = latency_between(s, near[0], far[0]) + latency_between(s, near[1], far[1]);
        estimates[i] = (across - latency_between(s, near[0], near[1]) - latency_between(s, far[0], far[1])) / 2;
    }
    return quantile(estimates, QUARTETS, 0.5);
}

/* No link of a mesh has a latency of its own, so those of a kind get their mean. */
static void even_out_mesh(const network_tree *tree, int node, bool of_hosts, double *latencies)
{
    double sum = 0;
    int count = 0, first = tree->at[node].first_child;
    for (int child = first; child != NO_NODE; child = tree->at[child].next_sibling)
        if ((child < tree->hosts) == of_hosts) {
            sum += latencies[child];
            count++;
        }
    for (int child = first; child != NO_NODE; child = tree->at[child].next_sibling)
        if ((child < tree->hosts) == of_hosts)
            latencies[child] = sum / count;
}

void assign_latencies(search *s)
{
    network_tree *tree = &s->tree;
    double doubt = NOISES_IN_A_GAP / 2 * s->latency_noise, usual = s->usual_latency / 2;
    AUTO_FREE double *latencies = allocate_zeroed(tree->size, sizeof *latencies);
    for (int link = 0; link < tree->size; link++) {
        bool is_host = link < tree->hosts;
        if (!tree_has_uplink(tree, link))
            continue;
        /* Where noise is as large as the latency, only a link that stood out has anything to show. */
        bool is_hidden = doubt > usual && !tree->at[link].uplink.shown_by_latency;
        if (tree->hosts == 2 || is_hidden || out_of_time(s))
            latencies[link] = is_host ? usual : 0;
        else
            latencies[link] = fmax(latency_of_link(s, link), is_host ? LEAST_NOISE * usual : 0);
        if (!is_host && latencies[link] < doubt)
            latencies[link] = 0;
    }
    for (int node = tree->hosts; node < tree->size; node++)
        if (tree_is_switch(tree, node) && tree->at[node].is_mesh) {
            even_out_mesh(tree, node, true, latencies);
            even_out_mesh(tree, node, false, latencies);
        }
    equalize(latencies, tree->hosts, LEAST_NOISE, doubt);
    equalize(latencies + tree->hosts, tree->size - tree->hosts, LEAST_NOISE, doubt / 2);
    for (int link = 0; link < tree->size; link++)
        tree->at[link].uplink.latency = latencies[link];
}
