#include "platform/import/fold.h"

#include "platform/import/leaves.h"
#include "platform/import/levels.h"
#include "platform/import/meshes.h"
#include "platform/import/remarks.h"
#include "platform/import/roots.h"

/* A node of the tree: one or more of the wiring's switches, or none if folding added it. */
typedef struct {
    const char *name; /* the first of theirs */
    int switch_count;
    double cables_below, rate_below; /* to its hosts and the nodes under it */
    int children_left;               /* whose uplinks are not yet in those sums */
    double uplink_rate;
    int number; /* in the switch_tree, or NO_SWITCH until it is there */
} folded_switch;

typedef struct {
    const wiring *w;
    const hardware *parts;
    leaves leaves;
    int *node_of_switch;
    rooted_tree shape;
    folded_switch *nodes;
} folding;

static int node_of_host(const folding *f, int host) { return f->node_of_switch[f->leaves.leaf_of_host[host]]; }

static int *count_hosts(const folding *f, int node_count)
{
    int *counts = g_new0(int, node_count);
    for (int host = 0; host < names_count(&f->w->hosts); host++)
        if (f->leaves.leaf_of_host[host] >= 0)
            counts[node_of_host(f, host)]++;
    return counts;
}

/* Gives the forest, and the level of each of its nodes. */
static graph *fold_into_forest(folding *f, GArray *levels, GPtrArray *remarks)
{
    int switches = wiring_switch_count(f->w), meshes;
    f->node_of_switch = g_memdup2(f->leaves.leaf_of_switch, switches * sizeof(int));
    g_autoptr(graph) cabled = graph_new(switches, f->w->switch_cables, f->node_of_switch);
    g_autofree int *host_counts = count_hosts(f, switches);
    g_auto(merged_levels) merged = levels_merge(cabled, host_counts);
    for (int s = 0; s < switches; s++)
        f->node_of_switch[s] = merged.merged_into[f->node_of_switch[s]];
    g_array_append_vals(levels, merged.level, switches);
    graph *forest = meshes_to_stars(merged.graph, levels, &meshes);
    if (merged.shortcuts)
        remark(remarks, "left out: cables between switches of one level that a higher level joins: %d",
               merged.shortcuts);
    if (meshes)
        remark(remarks, "assumed: rings and meshes of switches block only at each member's own cables: %d", meshes);
    return forest;
}

static void find_shape(folding *f, GPtrArray *remarks)
{
    g_autoptr(GArray) levels = g_array_new(false, false, sizeof(int));
    g_autoptr(graph) forest = fold_into_forest(f, levels, remarks);
    for (int s = 0; s < wiring_switch_count(f->w); s++)
        if (wiring_switch_at(f->w, s)->is_top)
            g_array_index(levels, int, f->node_of_switch[s]) = G_MAXINT;
    g_autofree int *host_counts = count_hosts(f, forest->node_count);
    f->shape = roots_choose(forest, host_counts, &g_array_index(levels, int, 0));
    if (f->shape.tree_count > 1)
        remark(remarks,
               "assumed: one more switch joins the %d parts that have none in common; Slurm keeps a job in one",
               f->shape.tree_count);
}

static void describe_nodes(folding *f)
{
    int count = (int)f->shape.switches->len;
    f->nodes = g_new0(folded_switch, count);
    for (int node = 0; node < count; node++) {
        f->nodes[node].number = NO_SWITCH;
        if (rooted_at(&f->shape, node)->parent >= 0)
            f->nodes[rooted_at(&f->shape, node)->parent].children_left++;
    }
    for (int s = 0; s < wiring_switch_count(f->w); s++) {
        folded_switch *node = &f->nodes[f->node_of_switch[s]];
        const char *name = wiring_switch_at(f->w, s)->name;
        if (node->switch_count++ == 0 || strverscmp(name, node->name) < 0)
            node->name = name;
    }
    for (int host = 0; host < names_count(&f->w->hosts); host++)
        if (f->leaves.leaf_of_host[host] >= 0) {
            f->nodes[node_of_host(f, host)].cables_below += f->leaves.host_cables[host];
            f->nodes[node_of_host(f, host)].rate_below += f->leaves.host_rates[host];
        }
}

/* Where the files do not count the cables, a switch has as many going up as going down, less the taper. */
static void set_uplink(folding *f, int node)
{
    const rooted_switch *place = rooted_at(&f->shape, node);
    folded_switch *below = &f->nodes[node], *above = &f->nodes[place->parent];
    double cables = MAX(1, below->cables_below / f->parts->taper);
    if (f->w->lists_every_cable)
        below->uplink_rate = place->uplink.rate;
    else if (f->parts->backbone_bandwidth.value > 0)
        below->uplink_rate = f->parts->backbone_bandwidth.value;
    else if (place->uplink.cables > 0)
        below->uplink_rate = cables * place->uplink.rate / place->uplink.cables;
    else
        below->uplink_rate = cables * below->rate_below / below->cables_below;
    above->cables_below += cables;
    above->rate_below += below->uplink_rate;
    above->children_left--;
}

/* From the leaves up: a node's turn comes when its last child has had its own. */
static void set_uplinks(folding *f)
{
    for (int start = 0; start < (int)f->shape.switches->len; start++)
        for (int node = start, parent; (parent = rooted_at(&f->shape, node)->parent) >= 0; node = parent) {
            if (f->nodes[node].children_left > 0 || f->nodes[node].uplink_rate > 0)
                break;
            set_uplink(f, node);
        }
}

/* Adds the node to the tree after those above it, unless it is there, and gives its number. */
static int write_switch(folding *f, int node, switch_tree *tree)
{
    folded_switch *s = &f->nodes[node];
    if (s->number != NO_SWITCH)
        return s->number;
    const rooted_switch *place = rooted_at(&f->shape, node);
    int above = place->parent < 0 ? NO_SWITCH : write_switch(f, place->parent, tree);
    g_autoptr(GString) name = g_string_new(s->name ? s->name : "junction");
    if (s->switch_count > 1)
        g_string_append_printf(name, " and %d more", s->switch_count - 1);
    wire uplink = {place->uplink.hops * f->parts->backbone_latency.value, s->uplink_rate};
    s->number = switch_tree_add_switch(tree, name->str, above, uplink);
    return s->number;
}

static switch_tree *write_tree(folding *f, GPtrArray *hosts)
{
    const hardware *parts = f->parts;
    wire loopback = {parts->loopback_latency.value, parts->loopback_bandwidth.value};
    switch_tree *tree =
        switch_tree_new((host_interior){parts->speed.value, parts->cores, loopback}, parts->overhead.value);
    for (int host = 0; host < names_count(&f->w->hosts); host++)
        if (f->leaves.leaf_of_host[host] >= 0)
            g_ptr_array_add(hosts, g_strdup(names_at(&f->w->hosts, host)));
    sort_naturally(hosts);
    for (guint i = 0; i < hosts->len; i++) {
        int host = names_find(&f->w->hosts, hosts->pdata[i]);
        wire uplink = {parts->latency.value, f->leaves.host_rates[host]};
        switch_tree_add_host(tree, hosts->pdata[i], write_switch(f, node_of_host(f, host), tree), uplink, NULL);
    }
    return tree;
}

switch_tree *wiring_fold(const wiring *w, const hardware *parts, GPtrArray *hosts, GPtrArray *remarks)
{
    folding f = {.w = w, .parts = parts, .leaves = leaves_find(w, remarks)};
    find_shape(&f, remarks);
    describe_nodes(&f);
    set_uplinks(&f);
    switch_tree *tree = write_tree(&f, hosts);
    leaves_clear(&f.leaves);
    rooted_tree_clear(&f.shape);
    g_free(f.node_of_switch);
    g_free(f.nodes);
    return tree;
}
