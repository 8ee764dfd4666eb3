/* Open MPI's broadcast and reduce along a tree, in segments of one length. */
#include "patterns/openmpi/in_order.h"
#include "patterns/openmpi/rows.h"
#include "patterns/openmpi/shapes.h"

#include <string.h>

/* One rank's place in the tree. */
typedef struct {
    schedule *s;
    const tree_shape *shape;
    int64_t segment; /* units */
    int top, rank;
    tree_node node;
} seat;

/* NULL for halving, which is no tree. */
static const tree_shape *shape_of(const choice *chosen)
{
    return tree_shape_find(choice_argument(chosen, "shape")->text);
}

bool openmpi_is_shape(const char *text, reason *why)
{
    return tree_shape_find(text) || strcmp(text, "halving") == 0 ||
           because(why, "give chains, binary, binomial, knomial, in_order or halving");
}

bool openmpi_rooted_serves(const choice *chosen, call_shape call, reason *why)
{
    const tree_shape *shape = shape_of(chosen);
    bool ordered = shape && shape->keeps_rank_order;
    if (!chosen->collective->has_operator)
        return (shape && !ordered) || because(why, "that shape only reduces");
    return call.commutative || ordered ||
           because(why, "only the shape in_order takes an operator that does not commute");
}

static int direction(const seat *at) { return at->shape->keeps_rank_order ? -1 : 1; }
static int rank_of(const seat *at, int node) { return wrap(at->top + direction(at) * node, at->s->call.ranks); }
static int64_t length_from(const seat *at, int64_t start) { return LESSER(at->segment, at->s->call.count - start); }

static void broadcast(const seat *at)
{
    place data = place_in(at->rank == at->top ? INPUT : OUTPUT, 0);
    for (int64_t start = 0; start < at->s->call.count; start += at->segment) {
        place part = place_after(data, start);
        if (at->rank != at->top)
            schedule_receive(at->s, at->rank, rank_of(at, at->node.parent), part, length_from(at, start));
        for (int i = 0; i < at->node.children.count; i++)
            schedule_send(at->s, at->rank, rank_of(at, at->node.children.at[i]), part, length_from(at, start));
    }
}

/* Arrivals are numbered segment by segment, and within one child by child. */
static span post_arrival(const seat *at, in_order *p, int64_t arrival)
{
    int children = at->node.children.count, turn = (int)(arrival % children);
    int child = at->node.children.at[at->shape->reduces_last_to_first ? children - 1 - turn : turn];
    int64_t count = GREATER(0, length_from(at, arrival / children * at->segment));
    return in_order_post(p, rank_of(at, child), p->inbox[arrival % 2], count);
}

/* One receive is posted ahead of the one that is awaited. */
static void reduce(const seat *at)
{
    const call_shape *call = &at->s->call;
    in_order p = in_order_begin(at->s, at->rank, at->segment);
    bool is_top = at->rank == at->top;
    int children = at->node.children.count;
    place sums = schedule_input(at->s, at->rank);
    if (is_top || children > 0) {
        sums = place_in(is_top && at->rank == call->root ? OUTPUT : WORK, 0);
        in_order_load(&p, sums);
    }
    span posted = children > 0 ? post_arrival(at, &p, 0) : (span){0};
    for (int64_t start = 0, arrival = 0; start < call->count; start += at->segment) {
        for (int i = 0; i < children; i++, arrival++) {
            span arriving = posted;
            posted = post_arrival(at, &p, arrival + 1);
            in_order_wait(&p, arriving);
            in_order_local(&p, REDUCE, p.inbox[arrival % 2], place_after(sums, start), length_from(at, start));
        }
        if (!is_top)
            in_order_send(&p, rank_of(at, at->node.parent), place_after(sums, start), length_from(at, start));
    }
    if (is_top && at->rank != call->root)
        in_order_send(&p, call->root, sums, call->count);
    if (!is_top && at->rank == call->root)
        in_order_receive(&p, at->top, place_in(OUTPUT, 0), call->count);
    in_order_end(&p);
}

/* The nearest whole number of elements. A segment that holds none, or all, means that the data are not cut. */
static int64_t units_in_segment(const call_shape *call, int64_t bytes)
{
    int64_t units = bytes / call->unit + (bytes % call->unit > call->unit / 2);
    return bytes < call->unit || units > call->count ? call->count : units;
}

static void run_along_tree(schedule *s, const choice *chosen)
{
    const call_shape *call = &s->call;
    seat at = {s, shape_of(chosen), units_in_segment(call, choice_value(chosen, "segment", 0))};
    at.top = at.shape->keeps_rank_order ? call->ranks - 1 : call->root;
    EACH_KEPT_RANK (rank, s) {
        int node = wrap(direction(&at) * (rank - at.top), call->ranks);
        at.rank = rank;
        at.node = at.shape->node_at(node, call->ranks, (int)choice_value(chosen, "fan", 1));
        (chosen->collective->has_operator ? reduce : broadcast)(&at);
        free(at.node.children.at);
    }
}

void run_openmpi_rooted(schedule *s, const choice *chosen)
{
    (shape_of(chosen) ? run_along_tree : run_openmpi_rabenseifner)(s, chosen);
}
