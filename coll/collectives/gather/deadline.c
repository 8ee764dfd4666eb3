/* Deadline: the tree that takes in the most ranks by a given time, for the least time that takes in all of them.
 *
 * A rank that must be done at T can receive one message a gap before T, another a gap before that, and so on. Each of
 * those slots goes to the next rank in the machine's order that can reach it in time, and becomes that rank's own
 * deadline, less the way. So early slots take near leaves, and late ones take large, far subtrees.
 *
 * The gap is `gap` percent of the time that one block keeps a receiver busy. Below 100 the tree is flatter, which
 * suits larger blocks.
 *
 * Cost:  the least possible for short messages on one switch.
 * Paper: Karp, Sahay, Santos and Schauser, 1993, for the broadcast that this reverses. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"

#include <math.h>

enum { BISECTIONS = 24 };

typedef struct {
    const layout *where;
    int *line; /* the root, then the other ranks by how far their group is from it */
    int taken;
    int64_t block;
    double gap;
    gather_tree tree;
} filling;

static int *line_up_from(const layout *where, int root)
{
    int *line = NEW_ARRAY(int, where->ranks), count = 0;
    lineup row = lineup_new(where, 0, false);
    int first = 0;
    while (row.rank[first] != root)
        first++;
    line[count++] = root;
    for (int level = 0, end = first + 1; level < row.levels; level++) {
        for (; end < row.size && row.split[end] <= level; end++)
            line[count++] = row.rank[end];
        for (; first > 0 && row.split[first] <= level; first--)
            line[count++] = row.rank[first - 1];
    }
    lineup_free(&row);
    return line;
}

double block_time(const layout *where, int from, int to, int64_t block_bytes)
{
    link_figures path = layout_path(where, from, to);
    const host_figures *figures = &where->figures;
    return figures->send_overhead + path.latency + block_bytes / path.bandwidth + figures->receive_overhead;
}

double receive_gap(const layout *where, int root, int64_t block_bytes, int percent)
{
    int far = where->order[where->nodes[where->host[root]].first == 0 ? where->ranks - 1 : 0];
    double busy = fmax(where->figures.receive_overhead, block_bytes / layout_path(where, far, root).bandwidth);
    return fmax(busy, 1e-12) * percent / 100;
}

static void fill(filling *f, int rank, double deadline)
{
    for (int slot = f->where->ranks; slot >= 0 && f->taken < f->where->ranks; slot--) {
        int child = f->line[f->taken];
        double spare = deadline - block_time(f->where, child, rank, f->block);
        if (spare < 0)
            return;
        slot = (int)fmin(slot, spare / f->gap);
        f->taken++;
        fill(f, child, spare - slot * f->gap);
        APPEND(f->tree) = (tree_edge){child, rank, UNSEGMENTED};
    }
}

static bool takes_all(filling *f, double deadline)
{
    f->taken = 1;
    f->tree.count = 0;
    fill(f, f->line[0], deadline);
    return f->taken == f->where->ranks;
}

gather_tree deadline_tree(const layout *where, int root, int64_t block_bytes, int gap_percent)
{
    filling f = {.where = where, .line = line_up_from(where, root), .block = block_bytes};
    f.gap = receive_gap(where, root, block_bytes, gap_percent);

    double too_soon = 0, enough = f.gap;
    while (!takes_all(&f, enough))
        enough = 2 * (too_soon = enough);
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (too_soon + enough) / 2;
        *(takes_all(&f, middle) ? &enough : &too_soon) = middle;
    }
    takes_all(&f, enough);
    free(f.line);
    return f.tree;
}

void gather_deadline(schedule *s, const choice *chosen)
{
    gather_along(s, deadline_tree(s->layout, s->call.root, s->call.count, choice_number(chosen, 0)));
}
