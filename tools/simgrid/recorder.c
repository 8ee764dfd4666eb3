#include "simgrid/recorder.h"

#include <simgrid/actor.h>
#include <string.h>

recorder *recorder_running;

static recorder **under_way; /* by rank, or NULL */

/* A rank asks again after each second of simulated time, in which all others go as far as they can. */
enum { MOST_TRIES = 200 };

void recorder_begin(recorder *r)
{
    under_way = under_way ? under_way : NEW_ARRAY(recorder *, r->recording->layout->ranks);
    under_way[r->rank] = recorder_running = r;
}

static void hand_over(const recorder *r)
{
    recording *whole = r->recording;
    int first_step = whole->steps.count, first_awaited = whole->awaited.count;
    for (int i = 0; i < r->steps.count; i++) {
        recorded_step *copy = &APPEND(whole->steps);
        *copy = r->steps.at[i];
        if (copy->kind == RECORDED_WAIT)
            copy->awaited.first += first_awaited;
    }
    for (int i = 0; i < r->awaited.count; i++)
        APPEND(whole->awaited) = first_step + r->awaited.at[i];
    whole->of_rank[r->rank] = (span){first_step, whole->steps.count};
}

bool recorder_end(recorder *r)
{
    if (r->untaken > 0)
        r->cannot_follow();
    under_way[r->rank] = recorder_running = NULL;
    if (r->was_interrupted)
        r->recording->messages -= r->messages;
    else
        hand_over(r);
    void *lists[] = {r->steps.at, r->awaited.at, r->regions.at, r->requests.at};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    return !r->was_interrupted;
}

recorder *recorder_interrupt(void)
{
    recorder *r = recorder_running;
    if (r)
        r->was_interrupted = true;
    recorder_running = NULL;
    return r;
}

void recorder_add_buffer(recorder *r, const void *start, size_t bytes, buffer which)
{
    APPEND(r->regions) = (region){start, bytes, place_in(which, 0)};
}

/* Each gets units that no other has had, so nothing that it held before can count. */
void recorder_allocated(recorder *r, const void *start, size_t bytes)
{
    APPEND(r->regions) = (region){start, bytes, place_in(WORK, r->work_units)};
    r->work_units += (int64_t)bytes;
}

void recorder_released(recorder *r, const void *start)
{
    for (int i = r->regions.count - 1; i >= 0; i--)
        if (r->regions.at[i].start == start) {
            r->regions.at[i] = r->regions.at[--r->regions.count];
            return;
        }
}

static const region *region_at(const recorder *r, const void *address)
{
    for (const region *each = r->regions.at; each < r->regions.at + r->regions.count; each++)
        if ((uintptr_t)address - (uintptr_t)each->start < each->bytes)
            return each;
    return NULL;
}

typedef enum { READS, WRITES } access_kind;

static place place_of(const recorder *r, const void *address, int64_t bytes, access_kind access)
{
    recording *whole = r->recording;
    if (bytes == 0 || !whole->is_traceable)
        return place_in(WORK, 0);
    const region *around = region_at(r, address);
    int64_t offset = around ? (const char *)address - around->start : 0, unit = whole->call.unit;
    whole->is_traceable = around && offset + bytes <= (int64_t)around->bytes && offset % unit == 0 &&
                          bytes % unit == 0 && !(access == WRITES && around->place.buffer == INPUT);
    return whole->is_traceable ? place_after(around->place, offset / unit) : place_in(WORK, 0);
}

static void record_local(recorder *r, recorded_kind kind, const void *source, void *target, int64_t bytes)
{
    recorded_step local = {kind, .bytes = bytes << r->doublings, .source = place_of(r, source, bytes, READS),
                           .target = place_of(r, target, bytes, WRITES)};
    APPEND(r->steps) = local;
}

/* A copy to anywhere else is none of the payload's, or cannot be traced when it is next used. */
void recorder_copy(recorder *r, const void *source, void *target, size_t bytes)
{
    if (r->recording->is_traceable && bytes > 0 && source != target && region_at(r, target))
        record_local(r, RECORDED_COPY, source, target, (int64_t)bytes);
}

void recorder_reduce(recorder *r, const void *source, void *target, size_t bytes, MPI_Datatype type, MPI_Op op)
{
    r->recording->is_traceable &= type == r->type && op == r->op;
    record_local(r, RECORDED_REDUCE, source, target, (int64_t)bytes);
}

recorded_step recorder_describe(recorder *r, recorded_kind kind, const void *data, int64_t bytes, MPI_Datatype type,
                                envelope address)
{
    r->recording->is_traceable &= bytes == 0 || type == r->type || type == MPI_BYTE;
    place at = place_of(r, data, bytes, kind == RECORDED_RECEIVE ? WRITES : READS);
    return (recorded_step){kind, .envelope = address, .bytes = bytes << r->doublings, .source = at, .target = at};
}

int recorder_post(recorder *r, const recorded_step *transfer)
{
    if (r->untaken > 0)
        r->cannot_follow();
    r->messages += is_recorded_send(transfer);
    r->recording->messages += is_recorded_send(transfer);
    if (r->recording->messages > r->most_messages)
        r->too_long();
    APPEND(r->steps) = *transfer;
    return r->steps.count - 1;
}

void recorder_begin_wait(recorder *r)
{
    APPEND(r->steps) = (recorded_step){RECORDED_WAIT, .awaited = {r->awaited.count, 0}};
}

void recorder_await(recorder *r, int transfer, MPI_Status *status)
{
    APPEND(r->awaited) = transfer;
    r->steps.at[r->steps.count - 1].awaited.count++;
    if (status != MPI_STATUS_IGNORE)
        *status = (MPI_Status){MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_SUCCESS, .count = transfer};
}

void recorder_take_any(recorder *r)
{
    recorded_step *wait = &r->steps.at[r->steps.count - 1];
    wait->takes_one = true;
    r->untaken += wait->awaited.count - 1;
    r->recording->is_traceable = false;
}

static bool has_envelope(const recorded_step *each, envelope wanted)
{
    return memcmp(&each->envelope, &wanted, sizeof wanted) == 0;
}

/* NULL if its sender has not come so far. */
static const recorded_step *send_for(const recorder *r, const recorded_step *receive)
{
    int earlier = 0, sender = receive->envelope.peer;
    for (const recorded_step *each = r->steps.at; each < receive; each++)
        earlier += each->kind == RECORDED_RECEIVE && has_envelope(each, receive->envelope);
    const recorded_step *steps = under_way[sender] ? under_way[sender]->steps.at : r->recording->steps.at;
    span so_far = under_way[sender] ? (span){0, under_way[sender]->steps.count} : r->recording->of_rank[sender];
    envelope to_self = {r->rank, receive->envelope.tag, receive->envelope.communicator};
    for (int64_t i = so_far.start; i < so_far.end; i++)
        if (is_recorded_send(&steps[i]) && has_envelope(&steps[i], to_self) && earlier-- == 0)
            return &steps[i];
    return NULL;
}

int64_t recorder_length(recorder *r, const MPI_Status *status)
{
    for (int tries = 0; tries < MOST_TRIES && status->count >= 0 && status->count < r->steps.count; tries++) {
        const recorded_step *send = send_for(r, &r->steps.at[status->count]);
        if (send)
            return send->bytes;
        recorder_running = NULL;
        sg_actor_sleep_for(1);
        recorder_running = r;
    }
    r->cannot_follow();
    return 0;
}
