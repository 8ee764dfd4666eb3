/* Short blocks go down a tree as records (patterns/direct/records.h), in depth-first order. So a rank takes the first
 * record for itself, and each child gets the next run of them, with no copy. Long blocks go straight from the root.
 *
 * Cost: the tree's height in α, and Nβ for N bytes in all. */
#include "collectives/scatterv/algorithms.h"
#include "patterns/direct/records.h"
#include "patterns/direct/straight.h"
#include "patterns/direct/tree_view.h"

enum { RECORDS_SEQUENCE = STRAIGHT_SEQUENCE + 1 };

static void write_records(const direct_call *call, const forest *placed, char *at, int64_t direct)
{
    for (int position = 0; position < call->context->ranks; position++)
        at = record_write(at, &call->input, relabel(&placed->labels, placed->trees->rank_at[position]), direct);
}

/* The last child has the most to do, so it goes first. */
static void pass_down(transfers *all, const tree_view *view, const char *records)
{
    const char **starts = NEW_ARRAY(const char *, view->child_count + 1), *next = records + record_length(records);
    for (int child = 0; child <= view->child_count; child++) {
        starts[child] = next;
        for (int i = 0; child < view->child_count && i < view->children[child].ranks; i++)
            next += record_length(next);
    }
    for (int child = view->child_count - 1; child >= 0; child--)
        transfer_send(all, view->children[child].rank, RECORDS_SEQUENCE, starts[child],
                      starts[child + 1] - starts[child], NULL);
    free(starts);
}

int scatterv_down_tree(const direct_call *call)
{
    coll_context *context = call->context;
    forest placed = direct_forest(call, call->chosen->algorithm->tree);
    tree_view view = tree_view_of(&placed, context->rank);
    int64_t direct = choice_value(call->chosen, "direct", 1), room = records_room(view.self.ranks, direct);
    char *records = allocate_uninitialised(room);
    transfers all = transfers_begin(context);
    bool is_root = context->rank == call->root;
    if (is_root) {
        write_records(call, &placed, records, direct);
    } else {
        transfer_receive(&all, view.self.parent, RECORDS_SEQUENCE, records, room, records);
        transfers_await(&all, records, 1);
    }
    bool fits = true;
    if (!transfers_failed(&all)) {
        pass_down(&all, &view, records);
        post_rooted_blocks(&all, call, direct);
        fits = is_root || record_deliver(records, &call->output, 0);
    }
    int status = transfers_end(&all);
    free(records);
    free(view.children);
    if (!status && !fits)
        return context_fail(context, MPI_ERR_TRUNCATE, "the root sends more than this rank expects");
    return status;
}
