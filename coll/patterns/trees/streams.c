/* In a gather each rank sends its parent a stream: its own block, then its children's messages as they are expected to
 * arrive. A scatter takes the same steps backwards. Ranks here are as the tree knows them. */
#include "patterns/trees/along.h"
#include "patterns/trees/rank_tree.h"

/* Up to this length, a step for each block would cost the root more than copying it does. */
enum { SHORT_BLOCK_BYTES = 1024 };

/* One message of a child's stream. */
typedef struct {
    int child;
    span in_child, in_parent;
} arrival;

/* A step of the gather. */
typedef struct {
    step_kind kind;
    int peer;
    place source, target;
    int64_t count;
    run_list runs; /* if it has some, a COPY spreads the source over them */
} gather_step;

typedef struct {
    schedule *s;
    forest placed;
    const rank_tree *tree;
    int64_t block;
    VECTOR(arrival) arrivals;
    int *first_arrival; /* by rank; only the root needs those of the others */
    run_list homes;     /* the runs of the root's buffer that one message holds */
    VECTOR(gather_step) steps, last_steps;
} gathering;

static span message_of(const gathering *g, const branch *sender, int64_t index)
{
    int64_t length = sender->ranks * g->block, segment = sender->segment == UNSEGMENTED ? length : sender->segment;
    return (span){index * segment, LESSER((index + 1) * segment, length)};
}

/* Children send at the same time, so their messages are expected by turns. */
static void list_arrivals(gathering *g, int rank)
{
    const branch *children = children_of(g->tree, rank);
    int64_t filled = g->block, length = g->tree->of_rank[rank].ranks * g->block;
    for (int64_t turn = 0; filled < length; turn++)
        for (int i = 0; i < child_count(g->tree, rank); i++) {
            span message = message_of(g, &children[i], turn);
            if (span_length(message) <= 0)
                continue;
            APPEND(g->arrivals) = (arrival){children[i].rank, message, {filled, filled + span_length(message)}};
            filled += span_length(message);
        }
}

static int first_arrival_in(const gathering *g, int rank, span part)
{
    int low = g->first_arrival[rank];
    for (int high = g->first_arrival[rank + 1]; low < high;) {
        int middle = (low + high) / 2;
        if (g->arrivals.at[middle].in_parent.end <= part.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_home(gathering *g, int rank, span in_block)
{
    int64_t start = relabel(&g->placed.labels, rank) * g->block;
    schedule_add_run(g->s, &g->homes, (span){start + in_block.start, start + in_block.end});
}

static void add_homes_of_subtree(gathering *g, int rank)
{
    const rank_tree *tree = g->tree;
    for (int at = tree->position[rank], end = at + tree->of_rank[rank].ranks; at < end;) {
        int length = LESSER(tree->in_a_row[at], end - at);
        int64_t first = relabel_run(&g->placed.labels, tree->rank_at[at], &length);
        schedule_add_run(g->s, &g->homes, (span){first * g->block, (first + length) * g->block});
        at += length;
    }
}

static void find_homes(gathering *g, int rank, span part)
{
    if (!g->tree->has_segments) {
        add_homes_of_subtree(g, rank);
        return;
    }
    if (part.start < g->block)
        add_home(g, rank, (span){part.start, LESSER(part.end, g->block)});
    for (int i = first_arrival_in(g, rank, part); i < g->first_arrival[rank + 1]; i++) {
        const arrival *each = &g->arrivals.at[i];
        span shared = span_overlap(part, each->in_parent);
        if (span_length(shared) <= 0)
            break;
        int64_t shift = each->in_child.start - each->in_parent.start;
        find_homes(g, each->child, (span){shared.start + shift, shared.end + shift});
    }
}

static void add_message(gathering *g, step_kind kind, int peer, place at, int64_t count)
{
    APPEND(g->steps) = (gather_step){kind, relabel(&g->placed.labels, peer), at, at, count};
}

static void add_copy(gathering *g, place source, place target, int64_t count)
{
    APPEND(g->steps) = (gather_step){COPY, 0, source, target, count};
}

static void receive_message(gathering *g, arrival message)
{
    schedule *s = g->s;
    int64_t length = span_length(message.in_child);
    g->homes = (run_list){0};
    find_homes(g, message.child, message.in_child);
    const span *homes = &s->runs.at[g->homes.first];
    place at = g->homes.count == 1 ? place_in(OUTPUT, homes[0].start) : schedule_scratch(s, s->call.root, length);
    add_message(g, RECEIVE, message.child, at, length);
    if (at.buffer == SCRATCH && g->block * s->call.unit <= SHORT_BLOCK_BYTES) {
        /* It counts as writing all that lies between its runs, so any receive that came after it would have to wait. */
        APPEND(g->last_steps) = (gather_step){COPY, .source = at, .runs = g->homes};
        return;
    }
    for (int run = 0; at.buffer == SCRATCH && run < g->homes.count; run++) {
        add_copy(g, at, place_in(OUTPUT, homes[run].start), span_length(homes[run]));
        at = place_after(at, span_length(homes[run]));
    }
    s->runs.count = g->homes.first;
}

/* Gives the root's own among them. */
static span list_arrivals_for_root(gathering *g)
{
    int ranks = g->s->call.ranks, root = g->tree->root;
    if (!g->tree->has_segments) {
        list_arrivals(g, root);
        return (span){0, g->arrivals.count};
    }
    g->first_arrival = NEW_ARRAY(int, ranks + 1);
    for (int rank = 0; rank < ranks; rank++) {
        list_arrivals(g, rank);
        g->first_arrival[rank + 1] = g->arrivals.count;
    }
    return (span){g->first_arrival[root], g->first_arrival[root + 1]};
}

static void receive_at_root(gathering *g)
{
    const call_shape *call = &g->s->call;
    span own = list_arrivals_for_root(g);
    for (int64_t i = own.start; i < own.end; i++)
        receive_message(g, g->arrivals.at[i]); /* NOLINT(clang-analyzer-core.NullDereference): i is listed */
    if (!call->in_place)
        add_copy(g, place_in(INPUT, 0), place_in(OUTPUT, call->root * g->block), g->block);
    for (int i = 0; i < g->last_steps.count; i++)
        APPEND(g->steps) = g->last_steps.at[i];
    free(g->first_arrival);
    RECYCLE(g->last_steps);
}

static void forward(gathering *g, const branch *self, int true_rank)
{
    place start = place_in(INPUT, 0);
    if (self->ranks > 1) {
        list_arrivals(g, self->rank);
        start = schedule_scratch(g->s, true_rank, self->ranks * g->block);
        add_copy(g, place_in(INPUT, 0), start, g->block);
    }
    for (const arrival *each = g->arrivals.at; each < g->arrivals.at + g->arrivals.count; each++)
        add_message(g, RECEIVE, each->child, place_after(start, each->in_parent.start), span_length(each->in_parent));
    span message;
    for (int64_t index = 0; span_length(message = message_of(g, self, index)) > 0; index++)
        add_message(g, SEND, self->parent, place_after(start, message.start), span_length(message));
}

static place mirrored(place at)
{
    return at.buffer == SCRATCH ? at : place_in(at.buffer == INPUT ? OUTPUT : INPUT, at.offset);
}

static gather_step reversed(gather_step each)
{
    step_kind kind = each.kind == COPY ? COPY : each.kind == SEND ? RECEIVE : SEND;
    return (gather_step){kind, each.peer, mirrored(each.target), mirrored(each.source), each.count, each.runs};
}

static void give_steps(const gathering *g, int rank)
{
    bool scatters = g->s->call.collective->input.owners == ROOT_ONLY;
    for (int i = 0; i < g->steps.count; i++) {
        gather_step each = scatters ? reversed(g->steps.at[g->steps.count - 1 - i]) : g->steps.at[i];
        if (each.kind == SEND)
            schedule_send(g->s, rank, each.peer, each.source, each.count);
        else if (each.kind == RECEIVE)
            schedule_receive(g->s, rank, each.peer, each.target, each.count);
        else if (each.runs.count > 0 && scatters)
            schedule_pack(g->s, rank, INPUT, each.runs, each.target);
        else if (each.runs.count > 0)
            schedule_unpack(g->s, rank, each.source, OUTPUT, each.runs);
        else
            schedule_local(g->s, rank, COPY, each.source, each.target, each.count);
    }
}

/* Counted first, since tiny segments can make more messages than memory holds. */
static bool is_too_long(const gathering *g)
{
    int64_t messages = 0;
    for (int rank = 0; rank < g->s->call.ranks && g->s->message_limit; rank++) {
        const branch *each = &g->tree->of_rank[rank];
        if (each->segment != UNSEGMENTED)
            messages += each->ranks * g->block / each->segment;
    }
    if (messages > g->s->message_limit)
        g->s->messages = messages;
    return schedule_too_long(g->s);
}

void stream_blocks(schedule *s, const choice *chosen)
{
    tree_request request = {s->layout, chosen, s->call.root, true, call_fitted_bytes(&s->call)};
    gathering g = {s, forest_for(s->patterns, chosen->algorithm->tree, request), .block = s->call.count};
    g.tree = g.placed.trees;
    if (is_too_long(&g))
        return;
    EACH_KEPT_RANK (rank, s) {
        g.arrivals.count = g.steps.count = 0;
        if (rank == s->call.root)
            receive_at_root(&g);
        else
            forward(&g, &g.tree->of_rank[relabel_back(&g.placed.labels, rank)], rank);
        give_steps(&g, rank);
    }
    RECYCLE(g.arrivals);
    RECYCLE(g.steps);
}
