#include "schedule/audit.h"

static void measure_buffers(const schedule *s, int rank, int64_t length[BUFFER_COUNT])
{
    int64_t offset, input = call_input_length(&s->call, rank);
    bool input_in_output = call_input_lies_in_output(&s->call, rank, &offset);
    length[INPUT] = input_in_output ? 0 : input;
    length[OUTPUT] = GREATER(call_output_length(&s->call, rank), input_in_output ? offset + input : 0);
    length[WORK] = schedule_of(s, rank)->work;
    length[SCRATCH] = schedule_of(s, rank)->scratch;
}

static bool stays_inside(const schedule *s, const step *each, const int64_t length[BUFFER_COUNT])
{
    span read = step_source_span(s, each), written = step_target_span(s, each);
    bool reads_inside = read.start >= 0 && read.end <= length[each->source.buffer];
    bool writes_inside =
        each->target.buffer != INPUT && written.start >= 0 && written.end <= length[each->target.buffer];
    return (each->kind == RECEIVE || reads_inside) && (each->kind == SEND || writes_inside);
}

/* Turns the lists of waiters round. Step i then waits for the list that starts at first[i] and ends at link 0. */
static step_link *list_awaited(const rank_steps *own, int *first)
{
    step_link *links = NEW_ARRAY(step_link, own->links.count + 1);
    for (int i = 0; i < own->steps.count; i++)
        for (int link = own->steps.at[i].waiters; link >= 0; link = own->links.at[link].next) {
            int waiter = own->links.at[link].step;
            links[link + 1] = (step_link){i, first[waiter]};
            first[waiter] = link + 1;
        }
    return links;
}

static bool waits_as_needed(const schedule *s, int rank, reason *why)
{
    const rank_steps *own = schedule_of(s, rank);
    int *first = NEW_ARRAY(int, own->steps.count), *last_waiter = NEW_ARRAY(int, own->steps.count);
    step_link *awaited = list_awaited(own, first);
    rank_history history = {0};
    step_list needed = {0};
    bool sound = true;
    for (int i = 0; i < own->steps.count && sound; i++) {
        int waits = 0;
        for (int link = first[i]; link > 0; link = awaited[link].next, waits++)
            last_waiter[awaited[link].step] = i;
        if (waits != own->steps.at[i].waits)
            sound = because(why, "step %d of rank %d miscounts the steps that it waits for", i, rank);
        needed.count = 0;
        history_record(&history, s, rank, &own->steps.at[i], i, &needed);
        for (int j = 0; j < needed.count; j++)
            if (last_waiter[needed.at[j]] != i)
                sound = because(why, "step %d of rank %d does not wait for step %d", i, rank, needed.at[j]);
    }
    history_free(&history);
    free(needed.at);
    free(awaited);
    free(first);
    free(last_waiter);
    return sound;
}

bool audit_steps(const schedule *s, int rank, reason *why)
{
    const rank_steps *own = schedule_of(s, rank);
    int64_t length[BUFFER_COUNT];
    measure_buffers(s, rank, length);
    for (int i = 0; i < own->steps.count; i++)
        if (own->steps.at[i].count <= 0 || !stays_inside(s, &own->steps.at[i], length))
            return because(why, "step %d of rank %d goes outside the buffers that it may use", i, rank);
    for (const step *each = own->steps.at; each < own->steps.at + own->steps.count; each++)
        if (each->kind == RECEIVE && each->waits > 0 &&
            is_received_early(s, each->sequence, each->count * s->call.unit))
            return because(why, "rank %d posts a short message's receive late, though its send may block", rank);
    return waits_as_needed(s, rank, why);
}
