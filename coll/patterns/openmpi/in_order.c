#include "patterns/openmpi/in_order.h"

in_order in_order_begin(schedule *s, int rank, int64_t longest)
{
    in_order p = {s, rank};
    for (int i = 0; i < COUNT_OF(p.inbox); i++)
        p.inbox[i] = schedule_scratch(s, rank, longest);
    return p;
}

void in_order_end(in_order *p) { free(p->awaited.at); }

static int next_step(const in_order *p) { return schedule_of(p->s, p->rank)->steps.count; }

/* Gives the index of the step that is about to be added. */
static int hold_back(const in_order *p, int64_t count)
{
    for (int i = 0; count > 0 && i < p->awaited.count; i++)
        schedule_wait_for(p->s, p->awaited.at[i]);
    return next_step(p);
}

void in_order_wait(in_order *p, span posted)
{
    for (int64_t index = posted.start; index < posted.end; index++)
        APPEND(p->awaited) = (int)index;
}

/* The new steps wait for all that was awaited, so they can stand for it. */
static void block_on_steps_from(in_order *p, int first)
{
    if (next_step(p) > first)
        p->awaited.count = 0;
    in_order_wait(p, (span){first, next_step(p)});
}

span in_order_post(in_order *p, int from, place target, int64_t count)
{
    int first = hold_back(p, count);
    schedule_receive(p->s, p->rank, from, target, count);
    return (span){first, next_step(p)};
}

void in_order_receive(in_order *p, int from, place target, int64_t count)
{
    block_on_steps_from(p, (int)in_order_post(p, from, target, count).start);
}

void in_order_send(in_order *p, int to, place source, int64_t count)
{
    int first = hold_back(p, count);
    schedule_send(p->s, p->rank, to, source, count);
    block_on_steps_from(p, first);
}

void in_order_local(in_order *p, step_kind kind, place source, place target, int64_t count)
{
    int first = hold_back(p, count);
    schedule_local(p->s, p->rank, kind, source, target, count);
    block_on_steps_from(p, first);
}

void in_order_load(in_order *p, place target)
{
    place input = schedule_input(p->s, p->rank);
    if (input.buffer != target.buffer)
        in_order_local(p, COPY, input, target, p->s->call.count);
}
