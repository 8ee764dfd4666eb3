/* Short blocks follow an itinerary (patterns/routes/routes.h) as records (patterns/direct/records.h). The long ones
 * then go pairwise. */
#include "collectives/alltoallv/algorithms.h"
#include "patterns/direct/records.h"
#include "patterns/routes/routes.h"
#include "runtime/transfer.h"

typedef struct {
    const direct_call *call;
    const itinerary *own;
    int64_t direct;
    const char **records; /* by the block's number */
    VECTOR(char *) memory;
} journey;

static char *take_memory(journey *j, int64_t bytes) { return APPEND(j->memory) = allocate_uninitialised(bytes); }

static void index_records(journey *j, const char *at, int first, int count)
{
    for (int number = first; number < first + count; number++, at += record_length(at))
        j->records[number] = at;
}

static void write_own_records(journey *j)
{
    int ranks = j->call->context->ranks;
    char *start = take_memory(j, records_room(ranks, j->direct)), *end = start;
    for (int to = 0; to < ranks; to++)
        end = record_write(end, &j->call->input, to, j->direct);
    index_records(j, start, 0, ranks);
}

static void send_records(journey *j, transfers *all, const route_message *message)
{
    const int *numbers = j->own->sent.at + message->first;
    int64_t bytes = 0;
    for (int i = 0; i < message->count; i++)
        bytes += record_length(j->records[numbers[i]]);
    char *start = take_memory(j, bytes), *end = start;
    for (int i = 0; i < message->count; i++) {
        const char *record = j->records[numbers[i]];
        memcpy(end, record, record_length(record));
        end += record_length(record);
    }
    transfer_send(all, message->peer, 0, start, bytes, NULL);
}

/* A stage lists its sends and then its receives, each by turn. They are posted side by side, since only so many
 * transfers can be open. */
static int run_stage(journey *j, const route_message *first, const route_message *end)
{
    const route_message *receives = first;
    while (receives < end && receives->sends)
        receives++;
    transfers all = transfers_begin(j->call->context);
    for (const route_message *send = first, *receive = receives; send < receives || receive < end;)
        if (receive == end || (send < receives && send->turn < receive->turn)) {
            send_records(j, &all, send++);
        } else {
            int64_t room = records_room(receive->count, j->direct);
            transfer_receive(&all, receive->peer, 0, take_memory(j, room), room, (void *)receive);
            receive++;
        }
    for (transfer ended; transfers_next(&all, &ended);) {
        const route_message *received = ended.label;
        if (received)
            index_records(j, ended.data, received->first, received->count);
    }
    return transfers_end(&all);
}

static int deliver(const journey *j)
{
    coll_context *context = j->call->context;
    for (int from = 0; from < context->ranks; from++)
        if (!record_deliver(j->records[j->own->delivered[from]], &j->call->output, from))
            return context_fail(context, MPI_ERR_TRUNCATE, "rank %d sends more than this rank expects", from);
    return MPI_SUCCESS;
}

static int follow(const direct_call *call, routing how)
{
    coll_context *context = call->context;
    span self = {context->rank, context->rank + 1};
    const itinerary *own = itineraries_for(&context->patterns, context->layout, call->chosen, how, self);
    journey j = {call, own, choice_value(call->chosen, "direct", 1), NEW_ARRAY(const char *, own->blocks)};
    write_own_records(&j);
    int status = MPI_SUCCESS;
    const route_message *next = own->messages.at;
    for (int stage = 0; stage < own->stages && !status; stage++) {
        const route_message *first = next;
        while (next < own->messages.at + own->messages.count && next->stage == stage)
            next++;
        status = run_stage(&j, first, next);
    }
    if (!status)
        status = alltoallv_straight(call, j.direct);
    if (!status)
        status = deliver(&j);
    for (int i = 0; i < j.memory.count; i++)
        free(j.memory.at[i]);
    free(j.memory.at);
    free(j.records);
    return status;
}

int alltoallv_bruck(const direct_call *call) { return follow(call, BY_DISTANCE); }
int alltoallv_levels(const direct_call *call) { return follow(call, BY_GROUPS); }
