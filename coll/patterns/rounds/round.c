#include "patterns/rounds/round.h"

#include <limits.h>

enum { FRESH_SCRATCH_BYTES = 1 << 20 };

static hazards *home_hazards(const round_builder *r) { return &schedule_history(r->s, r->rank)->touched[r->home]; }

void round_bring_home(round_builder *r, span data)
{
    for (span gap; !r->starts_at_home && span_length(gap = hazards_unwritten(home_hazards(r), data)) > 0;)
        schedule_local(r->s, r->rank, COPY, place_in(INPUT, gap.start), place_in(r->home, gap.start), span_length(gap));
}

/* Where the rank's values are, as one run. */
static place locate(round_builder *r, span data)
{
    int64_t in_input = r->starts_at_home ? 0 : span_length(hazards_unwritten(home_hazards(r), data));
    if (in_input == span_length(data))
        return place_in(INPUT, data.start);
    if (in_input > 0)
        round_bring_home(r, data);
    return place_in(r->home, data.start);
}

/* Where order is free, the reduction starts from what is already at home and goes on as messages arrive. */
static int cheapest_order(const round_builder *r, const operand *each, int index)
{
    if (each->from != r->rank)
        return -index;
    return each->at.buffer == r->home ? INT_MAX : INT_MIN;
}

static int by_start_then_order(const void *left, const void *right)
{
    const operand *a = *(operand *const *)left, *b = *(operand *const *)right;
    return a->data.start != b->data.start ? COMPARE(a->data.start, b->data.start) : COMPARE(a->order, b->order);
}

static void list_taken(round_builder *r)
{
    r->taken.count = 0;
    for (int i = 0; i < r->given.count; i++) {
        operand *each = &r->given.at[i];
        if (each->from == r->rank)
            each->at = locate(r, each->data);
        if (each->to != r->rank)
            continue;
        if (r->s->call.commutative && !each->replicated)
            each->order = cheapest_order(r, each, i);
        APPEND(r->taken) = each;
    }
    if (r->taken.count > 1)
        qsort(r->taken.at, r->taken.count, sizeof *r->taken.at, by_start_then_order);
}

/* Fresh scratch lets receives be posted early, but memory has to stay bounded. */
static void recycle_scratch(const round_builder *r)
{
    int64_t *next = &schedule_history(r->s, r->rank)->scratch_next;
    if (*next >= 2 * r->length && *next * r->s->call.unit > FRESH_SCRATCH_BYTES)
        *next = 0;
}

/* Operands that overlap each other, and the span that they cover. */
typedef struct {
    operand **at;
    int count;
    span data;
} cluster;

static cluster cluster_at(const round_builder *r, int first)
{
    cluster c = {&r->taken.at[first], 1, r->taken.at[first]->data};
    for (; first + c.count < r->taken.count && c.at[c.count]->data.start < c.data.end; c.count++)
        c.data.end = GREATER(c.data.end, c.at[c.count]->data.end);
    return c;
}

/* The last operand can arrive straight at home, unless this round still reads what is there. */
static void choose_arrivals(const round_builder *r, cluster c, int first_step)
{
    bool straight = !hazards_read_since(home_hazards(r), c.data, first_step);
    for (int i = 0; i < c.count; i++) {
        bool is_at_home = c.at[i]->from == r->rank && c.at[i]->at.buffer == r->home;
        straight &= !is_at_home && span_length(c.at[i]->data) == span_length(c.data);
    }
    for (int i = 0; i < c.count; i++)
        if (c.at[i]->from != r->rank)
            c.at[i]->at = straight && i == c.count - 1 ? place_in(r->home, c.data.start)
                                                       : schedule_scratch(r->s, r->rank, span_length(c.at[i]->data));
}

static place part_of(const operand *each, span part) { return place_after(each->at, part.start - each->data.start); }

/* Reduces the covering operands from right to left. */
static void fold(const round_builder *r, span part)
{
    operand *const *operands = r->covering.at;
    int count = r->covering.count;
    int64_t length = span_length(part);
    place home = place_in(r->home, part.start), sum = part_of(operands[count - 1], part);
    if (sum.buffer == INPUT && count == 1)
        return;
    if (sum.buffer == INPUT) {
        schedule_local(r->s, r->rank, COPY, sum, home, length);
        sum = home;
    }
    for (int i = count - 2; i >= 0; i--)
        schedule_local(r->s, r->rank, REDUCE, part_of(operands[i], part), sum, length);
    if (sum.buffer != r->home)
        schedule_local(r->s, r->rank, COPY, sum, home, length);
}

static void insert_by_order(operand_list *list, operand *added)
{
    APPEND(*list) = added;
    int i = list->count - 1;
    for (; i > 0 && list->at[i - 1]->order > added->order; i--)
        list->at[i] = list->at[i - 1];
    list->at[i] = added;
}

/* Folds each part of the cluster that the same operands cover. */
static void reduce_cluster(round_builder *r, cluster c)
{
    r->covering.count = 0;
    int entered = 0;
    for (span part = {c.data.start, 0}; part.start < c.data.end; part.start = part.end) {
        for (; entered < c.count && c.at[entered]->data.start == part.start; entered++)
            insert_by_order(&r->covering, c.at[entered]);
        part.end = entered < c.count ? c.at[entered]->data.start : c.data.end;
        int kept = 0;
        for (int i = 0; i < r->covering.count; i++)
            if (r->covering.at[i]->data.end > part.start) {
                part.end = LESSER(part.end, r->covering.at[i]->data.end);
                r->covering.at[kept++] = r->covering.at[i];
            }
        r->covering.count = kept;
        if (kept > 0)
            fold(r, part);
    }
}

/* In bytes. Segments differ by an element, which must not let one more message in. */
static int64_t receive_window(const round_builder *r)
{
    enum { SLACK = 64 };
    int64_t most = r->most_awaited > 0 ? r->most_awaited : INT64_MAX, segment = 0;
    if (r->segments_ahead == 0)
        return most;
    for (int i = 0; i < r->given.count; i++)
        segment += r->given.at[i].from != r->rank ? span_length(r->given.at[i].data) * r->s->call.unit : 0;
    int64_t ahead = GREATER(1, r->segments_ahead * segment - segment / SLACK);
    return LESSER(most, ahead);
}

static void receive_in_turn(const round_builder *r, const operand *each, int64_t window)
{
    const rank_steps *own = schedule_of(r->s, r->rank);
    receive_queue *queue = r->queue;
    for (; queue && queue->awaited_bytes >= window; queue->first_awaited++)
        queue->awaited_bytes -= own->steps.at[queue->steps.at[queue->first_awaited]].count * r->s->call.unit;
    if (queue && queue->first_awaited > 0)
        schedule_wait_for(r->s, queue->steps.at[queue->first_awaited - 1]);
    schedule_receive(r->s, r->rank, each->from, each->at, span_length(each->data));
    if (queue) {
        APPEND(queue->steps) = own->steps.count - 1;
        queue->awaited_bytes += own->steps.at[own->steps.count - 1].count * r->s->call.unit;
    }
}

void round_close(round_builder *r)
{
    schedule *s = r->s;
    list_taken(r);
    recycle_scratch(r);
    int first_step = schedule_of(s, r->rank)->steps.count;
    for (int i = 0; i < r->given.count; i++)
        if (r->given.at[i].to != r->rank)
            schedule_send(s, r->rank, r->given.at[i].to, r->given.at[i].at, span_length(r->given.at[i].data));
    cluster c;
    for (int first = 0; first < r->taken.count; first += c.count)
        choose_arrivals(r, c = cluster_at(r, first), first_step);
    int64_t window = receive_window(r);
    for (int i = 0; i < r->given.count; i++)
        if (r->given.at[i].from != r->rank)
            receive_in_turn(r, &r->given.at[i], window);
    for (int first = 0; first < r->taken.count; first += c.count)
        reduce_cluster(r, c = cluster_at(r, first));
    r->given.count = 0;
}

void round_free(round_builder *r)
{
    free(r->given.at);
    free(r->taken.at);
    free(r->covering.at);
}
