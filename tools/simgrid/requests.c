/* SMPI's built-ins do not go through MPI_Send, so the hooks are on members of its class Request. */
#include "simgrid/requests.h"

#include "simgrid/bindings.h"
#include "simgrid/hook.h"
#include "simgrid/model.h"
#include "simgrid/operators.h"
#include "simgrid/recorder.h"

#include <glib.h>
#include <mpi.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>

#define CONSTRUCT "_ZN7simgrid4smpi7RequestC1EPKviPNS0_8DatatypeElliPNS0_4CommEjPNS0_2OpE"
#define START "_ZN7simgrid4smpi7Request5startEv"
#define MATCH "_ZN7simgrid4smpi7Request12match_commonEPS1_S2_S2_"
#define FINISH "_ZN7simgrid4smpi7Request11finish_waitEPPS1_P10MPI_Status"
#define HANDLE_SIMCALL "_ZN7simgrid6kernel5actor9ActorImpl14simcall_handleEi"

void request_construct(MPI_Request self, const void *data, int count, MPI_Datatype type, long from, long to, int tag,
                       MPI_Comm comm, unsigned flags, MPI_Op op) __asm__(CONSTRUCT);
void request_start(MPI_Request self) __asm__(START);
bool request_match(MPI_Request self, MPI_Request send, MPI_Request receive) __asm__(MATCH);
void request_finish(MPI_Request *request, MPI_Status *status) __asm__(FINISH);
void handle_simcall(kernel_actor *self, int times_considered) __asm__(HANDLE_SIMCALL);

/* SMPI's MPI_REQ_SEND, MPI_REQ_ISEND and MPI_REQ_NBC. */
enum { SEND_FLAG = 0x4, NONBLOCKING_SEND_FLAG = 0x20, WHOLE_COLLECTIVE_FLAG = 0x10000 };

typedef struct {
    unsigned flags;
    smpi_message message; /* a receive has none, and `from` is NULL, until it is matched */
    double matched_at;
    bool has_new_source; /* a receive from another sender than its rank's one before */
} request_state;

static GHashTable *states;  /* by request. They are never removed, since later requests take the same addresses. */
static GHashTable *posting; /* by kernel_actor: the request that it is starting, or NULL */
static kernel_actor *in_kernel;
static int64_t started;

/* Receives from many senders foretell as many flows, long before those have started. A pipeline's do not. */
static int64_t unreceived, foretold, most_messages = INT64_MAX;
static void (*when_too_many)(void);

int64_t requests_started(void) { return started; }
int64_t requests_unreceived(void) { return unreceived; }

void requests_limit_messages(int64_t most, void (*too_many)(void))
{
    most_messages = most;
    when_too_many = too_many;
}

static request_state *state_of(MPI_Request request)
{
    if (!states) {
        states = g_hash_table_new(NULL, NULL);
        posting = g_hash_table_new(NULL, NULL);
    }
    request_state *state = g_hash_table_lookup(states, request);
    if (!state)
        g_hash_table_insert(states, request, state = g_new0(request_state, 1));
    return state;
}

void request_construct(MPI_Request self, const void *data, int count, MPI_Datatype type, long from, long to, int tag,
                       MPI_Comm comm, unsigned flags, MPI_Op op)
{
    FIND_ORIGINAL(request_construct, CONSTRUCT);
    if (recorder_running && !(flags & WHOLE_COLLECTIVE_FLAG)) /* a probe, or a kind of transfer that has no hook */
        recorder_running->cannot_follow();
    original(self, data, count, type, from, to, tag, comm, flags, op);
    request_state *state = state_of(self);
    *state = (request_state){.flags = flags};
    const smpi_process *receiver = flags & SEND_FLAG ? process_by_pid(to) : NULL;
    if (receiver)
        state->message = (smpi_message){process_by_pid(from), receiver, bytes_of_elements(count, type), .tag = tag};
    if (when_too_many && !(flags & SEND_FLAG)) {
        state->has_new_source = process_running()->latest_source != from;
        process_running()->latest_source = from;
    }
}

static message_price price_for(const smpi_process *payer, const smpi_message *message)
{
    return costs_of_message(payer->costs, (double)message->bytes, locality_of(message));
}

/* SMPI would charge only some sends and receives, so the default model takes over all of that. */
static void charge_send(const request_state *send)
{
    static bool has_taken_over;
    if (!has_taken_over)
        simgrid_waive_overheads();
    has_taken_over = true;
    message_price price = price_for(send->message.from, &send->message);
    sg_actor_sleep_for(send->flags & NONBLOCKING_SEND_FLAG ? price.send : price.blocking_send);
}

void request_start(MPI_Request self)
{
    FIND_ORIGINAL(request_start, START);
    started++;
    request_state *state = state_of(self);
    smpi_message *message = &state->message;
    bool sends = state->flags & SEND_FLAG && message->from;
    unreceived += sends;
    foretold += state->has_new_source;
    if (MAX(unreceived, foretold) > most_messages)
        when_too_many();
    if (sends)
        message->traced =
            message_trace_sent(message->from->rank, message->to->rank, message->bytes, simgrid_get_clock());
    if (model_is_stock()) {
        original(self);
        return;
    }
    if (sends)
        charge_send(state);
    kernel_actor *actor = simgrid_kernel_actor();
    g_hash_table_insert(posting, actor, state);
    original(self);
    g_hash_table_insert(posting, actor, NULL);
}

/* Actors run in a batch, and then the kernel serves their calls one by one. This tells whose call it is serving. */
void handle_simcall(kernel_actor *self, int times_considered)
{
    FIND_ORIGINAL(handle_simcall, HANDLE_SIMCALL);
    in_kernel = self;
    original(self, times_considered);
    in_kernel = NULL;
}

const smpi_message *requests_message_in_kernel(void)
{
    const request_state *state = posting ? g_hash_table_lookup(posting, in_kernel) : NULL;
    return state && state->message.from ? &state->message : NULL;
}

/* SMPI may go on to reject a pair that matches here, so a receive's last match is the true one. */
bool request_match(MPI_Request self, MPI_Request send, MPI_Request receive)
{
    FIND_ORIGINAL(request_match, MATCH);
    if (!original(self, send, receive))
        return false;
    request_state *receiver = state_of(receive);
    receiver->message = state_of(send)->message;
    receiver->matched_at = simgrid_get_clock();
    return true;
}

void request_finish(MPI_Request *request, MPI_Status *status)
{
    FIND_ORIGINAL(request_finish, FINISH);
    request_state *state = state_of(*request);
    request_state ended = *state; /* the call frees the request, and another may take its address at once */
    bool receives = !(ended.flags & SEND_FLAG) && ended.message.from;
    if (receives)
        state->message.from = NULL;
    original(request, status);
    if (!receives)
        return;
    unreceived--;
    foretold -= ended.has_new_source;
    if (!model_is_stock())
        sg_actor_sleep_for(price_for(ended.message.to, &ended.message).receive);
    if (ended.message.traced)
        message_trace_received(ended.message.traced, ended.matched_at, simgrid_get_clock());
    if (ended.message.to->does_own_arithmetic)
        operators_charge_own_arithmetic(ended.message.tag, ended.message.bytes);
}
