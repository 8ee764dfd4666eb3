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
#include "patterns/trees/timing.h"

#include <math.h>

enum { BISECTIONS = 24 };

typedef struct {
    const layout *where;
    int *line; /* the root, then the other ranks by how far their group is from it */
    int taken;
    int64_t block;
    double gap;
    edge_list tree;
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

static void fill(filling *f, int rank, double deadline)
{
    for (int slot = f->where->ranks; slot >= 0 && f->taken < f->where->ranks; slot--) {
        int child = f->line[f->taken];
        double spare = deadline - message_time(f->where, child, rank, f->block);
        if (spare < 0)
            return;
        slot = (int)fmin(slot, spare / f->gap);
        f->taken++;
        fill(f, child, spare - slot * f->gap);
        APPEND(f->tree) = (tree_edge){child, rank};
    }
}

static bool takes_all(filling *f, double deadline)
{
    f->taken = 1;
    f->tree.count = 0;
    fill(f, f->line[0], deadline);
    return f->taken == f->where->ranks;
}

static void grow(const tree_request *request, forest_edges *forest)
{
    filling f = {.where = request->where,
                 .line = line_up_from(request->where, request->root),
                 .block = request->bytes,
                 .gap = message_gap(request)};
    double too_soon = 0, enough = f.gap;
    for (; !takes_all(&f, enough); enough *= 2)
        too_soon = enough;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (too_soon + enough) / 2;
        if (takes_all(&f, middle))
            enough = middle;
        else
            too_soon = middle;
    }
    takes_all(&f, enough);
    free(f.line);
    forest->trees[0] = f.tree;
}

const tree_family deadline_trees = {grow, BY_SYMMETRY, .depends_on_size = true};
