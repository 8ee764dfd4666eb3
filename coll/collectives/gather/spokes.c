/* Spokes: on a torus, one subtree of about equal size behind each of the root's links. Blocks stream from neighbour to
 * neighbour along shortest paths, in messages of `segment` bytes.
 *
 * Needs: a torus.
 * Cost:  the torus's radius in α + (p-1)nβ / 2D. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"

#include <limits.h>
#include <string.h>

typedef struct {
    int64_t place; /* its coordinates as one number */
    int node, leader;
    int distance, choices;
    int spoke;
} site;

typedef struct {
    const layout *where;
    const layout_node *torus, *hub;
    VECTOR(site) sites; /* by place */
} wheel;

static int64_t place_of(const wheel *w, const int *at)
{
    int64_t number = 0;
    for (int d = w->torus->dimensions - 1; d >= 0; d--)
        number = number * w->torus->at[d] + at[d];
    return number;
}

static int by_place(const void *left, const void *right)
{
    const site *a = left, *b = right;
    return COMPARE(a->place, b->place);
}

/* Hosts with few ways to the root choose first, and leave it to the others to even out the spokes. */
static int nearest_first(const void *left, const void *right)
{
    const site *a = *(site *const *)left, *b = *(site *const *)right;
    if (a->distance != b->distance)
        return COMPARE(a->distance, b->distance);
    return a->choices != b->choices ? COMPARE(a->choices, b->choices) : COMPARE(a->node, b->node);
}

static int steps_to_hub(const wheel *w, const int *at, int d, int way)
{
    return wrap(way * (w->hub->at[d] - at[d]), w->torus->at[d]);
}

static bool leads_to_hub(const wheel *w, const int *at, int d, int way)
{
    int steps = steps_to_hub(w, at, d, way);
    return steps > 0 && 2 * steps <= w->torus->at[d];
}

/* The first occupied host on a shortest path that leaves by `link`, and the link by which the path reaches it. */
static const site *next_site(const wheel *w, const site *from, int *link)
{
    int at[MAX_TORUS_DIMENSIONS];
    memcpy(at, w->where->nodes[from->node].at, sizeof at);
    for (;; *link = (*link + 1) % (2 * w->torus->dimensions))
        for (int d = *link / 2, way = *link % 2 ? -1 : 1; leads_to_hub(w, at, d, way);) {
            at[d] = wrap(at[d] + way, w->torus->at[d]);
            const site *found =
                bsearch(&(site){.place = place_of(w, at)}, w->sites.at, w->sites.count, sizeof(site), by_place);
            if (found)
                return found;
        }
}

static void list_sites(wheel *w, int root, gather_tree *tree)
{
    const layout *where = w->where;
    for (int first = 0, size; first < where->ranks; first += size) {
        int node = where->host[where->order[first]];
        const int *at = where->nodes[node].at;
        site each = {place_of(w, at), node, node == where->host[root] ? root : where->order[first], 0, 0, -1};
        for (int link = 0; link < 2 * w->torus->dimensions; link++)
            each.choices += leads_to_hub(w, at, link / 2, link % 2 ? -1 : 1);
        for (int d = 0; d < w->torus->dimensions; d++)
            each.distance += LESSER(steps_to_hub(w, at, d, 1), steps_to_hub(w, at, d, -1));
        APPEND(w->sites) = each;
        size = where->nodes[node].size;
        for (int i = first; i < first + size; i++)
            if (where->order[i] != each.leader)
                APPEND(*tree) = (tree_edge){where->order[i], each.leader, UNSEGMENTED};
    }
}

/* Joins the lightest spoke in reach, and returns the leader to send to. */
static int join_spoke(const wheel *w, site *joining, int *load, int root)
{
    int parent = root, lightest = INT_MAX;
    for (int first = 0; first < 2 * w->torus->dimensions; first++) {
        if (!leads_to_hub(w, w->where->nodes[joining->node].at, first / 2, first % 2 ? -1 : 1))
            continue;
        int link = first;
        const site *next = next_site(w, joining, &link);
        int spoke = next->spoke < 0 ? link : next->spoke;
        if (load[spoke] < lightest) {
            lightest = load[spoke];
            joining->spoke = spoke;
            parent = next->leader;
        }
    }
    if (joining->spoke >= 0)
        load[joining->spoke] += w->where->nodes[joining->node].size;
    return parent;
}

void gather_spokes(schedule *s, const choice *chosen)
{
    const layout *where = s->layout;
    int root = s->call.root, load[2 * MAX_TORUS_DIMENSIONS] = {0};
    wheel w = {where, layout_torus(where), &where->nodes[where->host[root]], {0}};
    gather_tree tree = {0};
    list_sites(&w, root, &tree);
    if (w.sites.count > 1)
        qsort(w.sites.at, w.sites.count, sizeof(site), by_place);
    site **outwards = NEW_ARRAY(site *, w.sites.count);
    int *parent = NEW_ARRAY(int, w.sites.count);
    for (int i = 0; i < w.sites.count; i++)
        outwards[i] = &w.sites.at[i];
    qsort(outwards, w.sites.count, sizeof *outwards, nearest_first);
    for (int i = 0; i < w.sites.count; i++)
        parent[i] = join_spoke(&w, outwards[i], load, root);
    for (int i = w.sites.count - 1; i >= 0; i--)
        if (outwards[i]->leader != root)
            APPEND(tree) = (tree_edge){outwards[i]->leader, parent[i], choice_number(chosen, 0)};
    gather_along(s, tree);
    free(parent);
    free(outwards);
    free(w.sites.at);
}
