#include "model.h"

#include "base/hash.h"
#include "measure/network/hierarchy/basics.h"
#include "measure/random.h"

#include <math.h>
#include <stdio.h>

static const double HOST_LATENCY = 1e-6;
enum { LONGEST_PATH = 16, HOSTS_FOR_A_HICCUP = 20 };

static double uniform(uint64_t *random_state) { return random_below(random_state, 1 << 20) / (double)(1 << 20); }

/* Each link is two channels: 2 * link leads up, and the next down. */
typedef struct {
    int length, channels[LONGEST_PATH];
    double latency, left, weight, rate;
} path;

static bool is_above(const network_tree *tree, int node, int host)
{
    while (host != NO_NODE && host != node)
        host = tree->at[host].parent;
    return host == node;
}

static path path_between(const network_tree *tree, int from, int to)
{
    path p = {0};
    for (int down = 0; down < 2; down++)
        for (int link = down ? to : from; !is_above(tree, link, down ? from : to); link = tree->at[link].parent) {
            p.channels[p.length++] = 2 * link + down;
            p.latency += tree->at[link].uplink.latency;
        }
    return p;
}

static double with_noise(model *m, double seconds)
{
    bool stalls = random_below(&m->random_state, HOSTS_FOR_A_HICCUP) == 0;
    return seconds * (1 + m->weather.jitter * uniform(&m->random_state)) +
           stalls * m->weather.hiccup_s * uniform(&m->random_state);
}

static double ping(prober *self, int from, int to)
{
    enum { PINGS = 20 };
    model *m = (model *)self;
    double latency = path_between(&m->truth, from, to).latency;
    m->clock += 2 * PINGS * latency;
    uint64_t pair = scramble(hash_with(LESSER(from, to), GREATER(from, to)));
    if (random_below(&pair, 3) == 0)
        latency *= 1 + m->weather.quirk * uniform(&pair);
    return latency * (1 + 5 * m->weather.jitter * uniform(&m->random_state));
}

/* Progressive filling: the flows of the fullest channel get their rates, and leave the rest to the others. */
static void share_links(const network_tree *tree, path *paths, int count)
{
    int channels = 2 * tree->size;
    AUTO_FREE double *room = allocate_zeroed(channels, sizeof *room),
                     *weights = allocate_zeroed(channels, sizeof *weights);
    for (int channel = 0; channel < channels; channel++)
        room[channel] = tree->at[channel / 2].uplink.rate;
    for (path *p = paths; p < paths + count; p++) {
        p->rate = 0;
        for (int i = 0; i < p->length && p->left > 0; i++)
            weights[p->channels[i]] += p->weight;
    }
    for (;;) {
        double level = INFINITY;
        for (int channel = 0; channel < channels; channel++)
            if (weights[channel] > 1e-9)
                level = fmin(level, room[channel] / weights[channel]);
        if (isinf(level))
            return;
        for (path *p = paths; p < paths + count; p++) {
            bool is_held = false;
            for (int i = 0; i < p->length && p->left > 0 && p->rate == 0; i++)
                is_held |= room[p->channels[i]] / weights[p->channels[i]] <= 1.001 * level;
            for (int i = 0; i < p->length && is_held; i++) {
                p->rate = level * p->weight;
                room[p->channels[i]] -= p->rate;
                weights[p->channels[i]] -= p->weight;
            }
        }
    }
}

static void run_flows(prober *self, flow *flows, int count, double expected)
{
    const double tick = 0.01; /* flows that end within this share of the time so far end together, to save work */
    (void)expected;
    model *m = (model *)self;
    AUTO_FREE path *paths = allocate_zeroed(count, sizeof *paths);
    for (int i = 0; i < count; i++) {
        paths[i] = path_between(&m->truth, flows[i].from, flows[i].to);
        paths[i].left = fmax(1, flows[i].bytes - m->weather.burst / count);
        paths[i].weight = 1 + 10 * m->weather.jitter * uniform(&m->random_state);
    }
    double time = 0, last = 0;
    for (int running = count; running > 0;) {
        share_links(&m->truth, paths, count);
        double step = INFINITY;
        for (int i = 0; i < count; i++)
            if (paths[i].left > 0)
                step = fmin(step, paths[i].left / paths[i].rate);
        step = fmax(step * (1 + 1e-9), tick * time);
        for (int i = 0; i < count; i++) {
            path *p = &paths[i];
            if (p->left > 0 && (p->left -= step * p->rate) <= 0) {
                flows[i].seconds = with_noise(m, time + step + p->left / p->rate + p->latency);
                last = fmax(last, flows[i].seconds);
                running--;
            }
        }
        time += step;
    }
    m->clock += last;
}

static double now(prober *self) { return ((model *)self)->clock; }

static void announce(prober *self, const char *step) { (void)self, (void)step; }

model model_new(network_tree truth, conditions weather, uint64_t seed)
{
    return (model){{truth.hosts, ping, run_flows, now, announce}, truth, weather, seed};
}

static network_tree one_switch(int hosts, double rate)
{
    network_tree tree = tree_new(hosts);
    for (int host = 0; host < hosts; host++)
        tree.at[host].uplink = (link_figures){rate, HOST_LATENCY};
    tree_refresh(&tree);
    return tree;
}

static void add_groups(network_tree *tree, int node, int levels, const tree_recipe *recipe, uint64_t *random_state)
{
    static const double widths[] = {0.25, 0.5, 1, 1, 1, 2, 3, 4, 8}; /* in host links */
    AUTO_FREE int *hosts = allocate_zeroed(tree->hosts, sizeof *hosts);
    int count = tree_links(tree, node, hosts) - (node != tree->top);
    shuffle(random_state, hosts, count);
    for (int first = 0, size; levels > 1 && count > 3 && first < count; first += size) {
        size = (int)fmin(count - first, 1 + random_below(random_state, 2 * count / 3));
        if (size < 2 || tree->hosts - size < 2 || random_below(random_state, 5) == 0)
            continue;
        double rate = recipe->rate * widths[random_below(random_state, sizeof widths / sizeof *widths)];
        int group = tree_split(tree, node, hosts + first, size, (link_figures){rate, recipe->hop_latency});
        add_groups(tree, group, levels - 1, recipe, random_state);
    }
}

/* Takes out the uplinks that no experiment could show clearly, and the switches that only join two links. */
static void keep_visible_links(network_tree *tree, bool latency_shows_them)
{
    AUTO_FREE int *links = allocate_zeroed(tree->hosts, sizeof *links);
    for (int link = tree->hosts; link < tree->size; link++) {
        const tree_node *lower = &tree->at[link];
        if (!tree_has_uplink(tree, link))
            continue;
        bool is_visible = latency_shows_them || lower->uplink.rate <= 0.5 * fmin(lower->inside, lower->outside);
        if (!is_visible || tree_links(tree, lower->parent, links) == 2) {
            tree_merge(tree, link);
            link = tree->hosts - 1;
        }
    }
}

network_tree random_tree(const tree_recipe *recipe, uint64_t seed)
{
    uint64_t random_state = (seed + 1) * 0x9e3779b97f4a7c15U;
    int hosts = recipe->least_hosts + random_below(&random_state, recipe->most_hosts - recipe->least_hosts + 1);
    network_tree tree = one_switch(hosts, recipe->rate);
    for (int host = 0; host < hosts; host++)
        if (random_below(&random_state, 12) == 0)
            tree.at[host].uplink.rate /= 2 + 2 * random_below(&random_state, 2);
    add_groups(&tree, tree.top, recipe->levels, recipe, &random_state);
    tree_refresh(&tree);
    keep_visible_links(&tree, recipe->hop_latency > 0);
    return tree;
}

network_tree equal_racks(int racks, int hosts_in_each, double rate, double uplink)
{
    network_tree tree = one_switch(racks * hosts_in_each, rate);
    AUTO_FREE int *hosts = allocate_zeroed(hosts_in_each, sizeof *hosts);
    for (int rack = 0; rack < racks; rack++) {
        for (int i = 0; i < hosts_in_each; i++)
            hosts[i] = i * racks + rack;
        tree_split(&tree, tree.top, hosts, hosts_in_each, (link_figures){uplink});
    }
    return tree;
}

void print_tree(const network_tree *tree, int node)
{
    if (node < tree->hosts)
        printf("%d", node);
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling) {
        putchar(child == tree->at[node].first_child ? '(' : ' ');
        print_tree(tree, child);
    }
    if (node == tree->top)
        puts(")");
    else
        printf("%s:%.3g", node < tree->hosts ? "" : ")", tree->at[node].uplink.rate / 1e6);
}
