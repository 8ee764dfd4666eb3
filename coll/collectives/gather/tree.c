/* Each rank sends its parent a stream: its own block, then its children's messages as they are expected to arrive. */
#include "collectives/gather/tree.h"

typedef struct {
    int child;
    span in_child, in_parent;
} arrival;

typedef struct {
    VECTOR(tree_edge) children;
    VECTOR(arrival) arrivals;
    int64_t length;
} stream;

typedef struct {
    schedule *s;
    stream *streams;
    VECTOR(span) homes; /* the runs of the root's output that one message holds */
} gathering;

static span message_of(const gathering *g, tree_edge edge, int64_t index)
{
    int64_t length = g->streams[edge.child].length, segment = edge.segment == UNSEGMENTED ? length : edge.segment;
    return (span){index * segment, LESSER((index + 1) * segment, length)};
}

/* Children send at the same time, so their messages are expected by turns. */
static void merge_children(gathering *g, int rank)
{
    stream *own = &g->streams[rank];
    own->length = g->s->call.count;
    for (int64_t turn = 0; own->children.count > 0; turn++) {
        int unfinished = 0;
        for (int i = 0; i < own->children.count; i++) {
            tree_edge edge = own->children.at[i];
            span message = message_of(g, edge, turn);
            APPEND(own->arrivals) = (arrival){edge.child, message, {own->length, own->length + span_length(message)}};
            own->length += span_length(message);
            if (message.end < g->streams[edge.child].length)
                own->children.at[unfinished++] = edge;
        }
        own->children.count = unfinished;
    }
}

static int first_arrival_in(const stream *own, span part)
{
    int low = 0;
    for (int high = own->arrivals.count; low < high;) {
        int middle = (low + high) / 2;
        if (own->arrivals.at[middle].in_parent.end <= part.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void find_homes(gathering *g, int rank, span part)
{
    int64_t block = g->s->call.count;
    if (part.start < block) {
        span home = {rank * block + part.start, rank * block + LESSER(part.end, block)};
        if (g->homes.count > 0 && g->homes.at[g->homes.count - 1].end == home.start)
            g->homes.at[g->homes.count - 1].end = home.end;
        else
            APPEND(g->homes) = home;
    }
    const stream *own = &g->streams[rank];
    for (int i = first_arrival_in(own, part); i < own->arrivals.count; i++) {
        const arrival *each = &own->arrivals.at[i];
        span shared = span_overlap(part, each->in_parent);
        if (span_length(shared) <= 0)
            break;
        int64_t shift = each->in_child.start - each->in_parent.start;
        find_homes(g, each->child, (span){shared.start + shift, shared.end + shift});
    }
}

static void receive_at_root(gathering *g, int root)
{
    schedule *s = g->s;
    const stream *own = &g->streams[root];
    for (int i = 0; i < own->arrivals.count; i++) {
        const arrival *each = &own->arrivals.at[i];
        int64_t length = span_length(each->in_child);
        g->homes.count = 0;
        find_homes(g, each->child, each->in_child);
        place at = g->homes.count == 1 ? place_in(OUTPUT, g->homes.at[0].start) : schedule_scratch(s, root, length);
        schedule_receive(s, root, each->child, at, length);
        for (int run = 0; at.buffer == SCRATCH && run < g->homes.count; run++) {
            span home = g->homes.at[run];
            schedule_local(s, root, COPY, at, place_in(OUTPUT, home.start), span_length(home));
            at = place_after(at, span_length(home));
        }
    }
    if (!s->call.in_place)
        schedule_local(s, root, COPY, place_in(INPUT, 0), place_in(OUTPUT, root * s->call.count), s->call.count);
}

static void forward(gathering *g, tree_edge edge)
{
    schedule *s = g->s;
    const stream *own = &g->streams[edge.child];
    place start = place_in(INPUT, 0);
    if (own->arrivals.count > 0) {
        start = schedule_scratch(s, edge.child, own->length);
        schedule_local(s, edge.child, COPY, place_in(INPUT, 0), start, s->call.count);
    }
    for (int i = 0; i < own->arrivals.count; i++) {
        const arrival *each = &own->arrivals.at[i];
        schedule_receive(s, edge.child, each->child, place_after(start, each->in_parent.start),
                         span_length(each->in_parent));
    }
    span message = {0, 0};
    for (int64_t index = 0; message.end < own->length; index++) {
        message = message_of(g, edge, index);
        schedule_send(s, edge.child, edge.parent, place_after(start, message.start), span_length(message));
    }
}

void gather_along(schedule *s, gather_tree tree)
{
    gathering g = {.s = s, .streams = NEW_ARRAY(stream, s->layout->ranks)};
    for (int i = 0; i < tree.count && !schedule_too_long(s); i++) {
        tree_edge edge = tree.at[i];
        merge_children(&g, edge.child);
        APPEND(g.streams[edge.parent].children) = edge;
        if (schedule_keeps(s, edge.child))
            forward(&g, edge);
    }
    if (schedule_keeps(s, s->call.root) && !schedule_too_long(s)) {
        merge_children(&g, s->call.root);
        receive_at_root(&g, s->call.root);
    }
    for (int rank = 0; rank < s->layout->ranks; rank++) {
        free(g.streams[rank].children.at);
        free(g.streams[rank].arrivals.at);
    }
    free(g.streams);
    free(g.homes.at);
    free(tree.at);
}
