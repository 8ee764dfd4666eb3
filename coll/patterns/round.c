#include "patterns/round.h"

#include <limits.h>

enum { FRESH_SCRATCH_BYTES = 1 << 20 };

static hazards *output_of(const schedule *s, int rank) { return &schedule_history(s, rank)->touched[OUTPUT]; }

/* A value stays in the input until something replaces it, which saves copying the whole input first. */
static place locate(schedule *s, int rank, span data)
{
    if (s->call.in_place || !schedule_keeps(s, rank))
        return place_in(OUTPUT, data.start);
    span gap = hazards_unwritten(output_of(s, rank), data);
    if (span_length(gap) == span_length(data))
        return place_in(INPUT, data.start);
    for (; span_length(gap) > 0; gap = hazards_unwritten(output_of(s, rank), data))
        schedule_local(s, rank, COPY, place_in(INPUT, gap.start), place_in(OUTPUT, gap.start), span_length(gap));
    return place_in(OUTPUT, data.start);
}

/* Where order is free, the reduction starts from what is already in the output and goes on as messages arrive. */
static int cheapest_order(const contribution *each, int index)
{
    if (each->from != each->to)
        return -index;
    return each->held.buffer == OUTPUT ? INT_MAX : INT_MIN;
}

static void prepare(reduction_round *r)
{
    schedule *s = r->s;
    r->sorted.count = 0;
    for (int i = 0; i < r->given.count; i++) {
        contribution *each = &r->given.at[i];
        each->held = each->arrived = locate(s, each->from, each->data);
        if (!schedule_keeps(s, each->to))
            continue;
        if (s->call.commutative && !r->replicated)
            each->order = cheapest_order(each, i);
        each->first_step = schedule_of(s, each->to)->steps.count;
        /* Fresh scratch lets receives be posted early, but memory has to stay bounded. */
        int64_t *next = &schedule_history(s, each->to)->scratch_next;
        if (*next >= 2 * s->call.count && *next * s->call.unit > FRESH_SCRATCH_BYTES)
            *next = 0;
        APPEND(r->sorted) = each;
    }
}

static int by_receiver_then_start(const void *left, const void *right)
{
    const contribution *a = *(contribution *const *)left, *b = *(contribution *const *)right;
    if (a->to != b->to)
        return COMPARE(a->to, b->to);
    return a->data.start != b->data.start ? COMPARE(a->data.start, b->data.start) : COMPARE(a->order, b->order);
}

/* Contributions to one rank that overlap each other, and the span that they cover. */
typedef struct {
    contribution **at;
    int count;
    span data;
} cluster;

static cluster cluster_at(const reduction_round *r, int first)
{
    cluster c = {&r->sorted.at[first], 1, r->sorted.at[first]->data};
    for (; first + c.count < r->sorted.count; c.count++) {
        const contribution *next = c.at[c.count];
        if (next->to != c.at[0]->to || next->data.start >= c.data.end)
            break;
        c.data.end = GREATER(c.data.end, next->data.end);
    }
    return c;
}

/* The last operand can arrive straight in the output, unless this round still reads what is there. */
static void choose_arrivals(schedule *s, cluster c)
{
    contribution *last = c.at[c.count - 1];
    bool direct = !hazards_read_since(output_of(s, last->to), c.data, last->first_step);
    for (int i = 0; i < c.count; i++)
        direct &= span_length(c.at[i]->data) == span_length(c.data) &&
                  (c.at[i]->from != last->to || c.at[i]->held.buffer != OUTPUT);
    for (int i = 0; i < c.count; i++)
        if (c.at[i]->from != last->to)
            c.at[i]->arrived = direct && c.at[i] == last ? place_in(OUTPUT, c.data.start)
                                                         : schedule_scratch(s, last->to, span_length(c.at[i]->data));
}

static place operand(const contribution *each, span part)
{
    return place_after(each->arrived, part.start - each->data.start);
}

static void fold(schedule *s, contribution *const *operands, int count, span part)
{
    int rank = operands[0]->to;
    int64_t length = span_length(part);
    place output = place_in(OUTPUT, part.start), sum = operand(operands[count - 1], part);
    if (sum.buffer == INPUT && count == 1)
        return;
    if (sum.buffer == INPUT) {
        schedule_local(s, rank, COPY, sum, output, length);
        sum = output;
    }
    for (int i = count - 2; i >= 0; i--)
        schedule_local(s, rank, REDUCE, operand(operands[i], part), sum, length);
    if (sum.buffer != OUTPUT)
        schedule_local(s, rank, COPY, sum, output, length);
}

/* Folds each part of the cluster that the same contributions cover. */
static void reduce_cluster(reduction_round *r, cluster c)
{
    r->covering.count = 0;
    int entered = 0;
    for (span part = {c.data.start, 0}; part.start < c.data.end; part.start = part.end) {
        for (; entered < c.count && c.at[entered]->data.start == part.start; entered++) {
            APPEND(r->covering) = c.at[entered];
            int i = r->covering.count - 1;
            for (; i > 0 && r->covering.at[i - 1]->order > c.at[entered]->order; i--)
                r->covering.at[i] = r->covering.at[i - 1];
            r->covering.at[i] = c.at[entered];
        }
        part.end = entered < c.count ? c.at[entered]->data.start : c.data.end;
        int kept = 0;
        for (int i = 0; i < r->covering.count; i++)
            if (r->covering.at[i]->data.end > part.start) {
                part.end = LESSER(part.end, r->covering.at[i]->data.end);
                r->covering.at[kept++] = r->covering.at[i];
            }
        r->covering.count = kept;
        if (kept > 0)
            fold(r->s, r->covering.at, kept, part);
    }
}

void round_close(reduction_round *r)
{
    schedule *s = r->s;
    if (round_too_long(r)) {
        s->messages += r->given.count;
        return;
    }
    prepare(r);
    for (int i = 0; i < r->given.count; i++) {
        const contribution *each = &r->given.at[i];
        if (each->from != each->to)
            schedule_send(s, each->from, each->to, each->held, span_length(each->data));
    }
    if (r->sorted.count > 1)
        qsort(r->sorted.at, r->sorted.count, sizeof *r->sorted.at, by_receiver_then_start);
    cluster c;
    for (int first = 0; first < r->sorted.count; first += c.count)
        choose_arrivals(s, c = cluster_at(r, first));
    for (int i = 0; i < r->given.count; i++) {
        const contribution *each = &r->given.at[i];
        if (each->from != each->to)
            schedule_receive(s, each->to, each->from, each->arrived, span_length(each->data));
    }
    for (int first = 0; first < r->sorted.count; first += c.count)
        reduce_cluster(r, c = cluster_at(r, first));
    r->given.count = 0;
    r->replicated = false;
}

void round_free(reduction_round *r)
{
    free(r->given.at);
    free(r->sorted.at);
    free(r->covering.at);
}

void pipeline(schedule *s, int64_t segments, int rounds, round_function *give, const void *pattern)
{
    segments = LESSER(segments, s->call.count);
    reduction_round r = {.s = s};
    for (int64_t tick = 0; tick < segments + rounds - 1 && !schedule_too_long(s); tick++)
        for (int64_t segment = LESSER(tick, segments - 1); segment >= 0 && tick - segment < rounds; segment--) {
            give(&r, pattern, tick - segment, span_part(schedule_data(s), segment, segments), segment);
            round_close(&r);
        }
    round_free(&r);
}
