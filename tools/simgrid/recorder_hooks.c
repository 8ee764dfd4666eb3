/* The members of SMPI's class Request through which its built-ins communicate. While a rank records, they tell the
 * recorder and do nothing else. A request is then an odd number, which no real one's address is. Only persistent
 * requests are real, though never started, since SMPI's non-blocking collectives look inside them. */
#include "simgrid/hook.h"
#include "simgrid/operators.h"
#include "simgrid/processes.h"
#include "simgrid/recorder.h"

#include <glib.h>

#define MEMBER(name) "_ZN7simgrid4smpi7Request" name
#define OF_SEND "EPKviPNS0_8DatatypeEiiPNS0_4CommE"
#define OF_RECEIVE "EPviPNS0_8DatatypeEiiPNS0_4CommE"
#define SEND_HOOK MEMBER("4send" OF_SEND)
#define ISEND_HOOK MEMBER("5isend" OF_SEND)
#define ISEND_INIT_HOOK MEMBER("10isend_init" OF_SEND)
#define RECV_HOOK MEMBER("4recv" OF_RECEIVE "P10MPI_Status")
#define IRECV_HOOK MEMBER("5irecv" OF_RECEIVE)
#define IRECV_INIT_HOOK MEMBER("10irecv_init" OF_RECEIVE)
#define SENDRECV_HOOK MEMBER("8sendrecvEPKviPNS0_8DatatypeEiiPviS5_iiPNS0_4CommEP10MPI_Status")
#define STARTALL_HOOK MEMBER("8startallEiPPS1_")
#define WAIT_HOOK MEMBER("4waitEPPS1_P10MPI_Status")
#define WAITALL_HOOK MEMBER("7waitallEiPPS1_P10MPI_Status")
#define WAITANY_HOOK MEMBER("7waitanyEiPPS1_P10MPI_Status")
#define UNREF_HOOK MEMBER("5unrefEPPS1_")
#define COUNT_HOOK "_ZN7simgrid4smpi6Status9get_countEPK10MPI_StatusPKNS0_8DatatypeE"

typedef MPI_Request request_maker(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm);
request_maker hook_isend __asm__(ISEND_HOOK), hook_isend_init __asm__(ISEND_INIT_HOOK);
request_maker hook_irecv __asm__(IRECV_HOOK), hook_irecv_init __asm__(IRECV_INIT_HOOK);
void hook_send(const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) __asm__(SEND_HOOK);
int hook_recv(void *data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Status *status) __asm__(RECV_HOOK);
void hook_sendrecv(const void *sent, int send_count, MPI_Datatype send_type, int to, int send_tag, void *received,
                   int receive_count, MPI_Datatype receive_type, int from, int receive_tag, MPI_Comm comm,
                   MPI_Status *status) __asm__(SENDRECV_HOOK);
void hook_startall(int count, MPI_Request *requests) __asm__(STARTALL_HOOK);
int hook_wait(MPI_Request *request, MPI_Status *status) __asm__(WAIT_HOOK);
int hook_waitall(int count, MPI_Request *requests, MPI_Status *statuses) __asm__(WAITALL_HOOK);
int hook_waitany(int count, MPI_Request *requests, MPI_Status *status) __asm__(WAITANY_HOOK);
void hook_unref(MPI_Request *request) __asm__(UNREF_HOOK);
int hook_get_count(const MPI_Status *status, MPI_Datatype type) __asm__(COUNT_HOOK);

enum { NOT_STARTED = -1 };

static recorded_step describe(recorded_kind kind, const void *data, int count, MPI_Datatype type, int peer, int tag,
                              MPI_Comm comm)
{
    const smpi_process *process = process_in(comm, peer);
    envelope address = {process ? process->rank : -1, tag, communicator_id(comm)};
    if (address.peer < 0 || count < 0)
        recorder_running->cannot_follow();
    return recorder_describe(recorder_running, kind, data, bytes_of_elements(count, type), type, address);
}

static GHashTable *persistent; /* by real request: the odd number that stands for it */

static bool is_number(MPI_Request request) { return (uintptr_t)request % 2 == 1; }

/* NULL for a request that the recorder has not made. */
static recorded_request *find_request(MPI_Request request)
{
    if (!is_number(request))
        request = persistent ? g_hash_table_lookup(persistent, request) : NULL;
    return request ? &recorder_running->requests.at[(uintptr_t)request / 2] : NULL;
}

static recorded_request *request_of(MPI_Request request)
{
    recorded_request *found = find_request(request);
    if (!found)
        recorder_running->cannot_follow();
    return found;
}

static MPI_Request new_request(recorded_step transfer, int started)
{
    uintptr_t number = recorder_running->requests.count;
    APPEND(recorder_running->requests) = (recorded_request){transfer, started};
    return GSIZE_TO_POINTER(2 * number + 1);
}

static MPI_Request started_request(request_maker *original, recorded_kind kind, const void *data, int count,
                                   MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    if (!recorder_running)
        return original(data, count, type, peer, tag, comm);
    recorded_step transfer = describe(kind, data, count, type, peer, tag, comm);
    return new_request(transfer, recorder_post(recorder_running, &transfer));
}

static MPI_Request persistent_request(request_maker *original, recorded_kind kind, const void *data, int count,
                                      MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    recorder *r = recorder_running;
    recorder_running = NULL;
    MPI_Request real = original(data, count, type, peer, tag, comm);
    recorder_running = r;
    if (!r)
        return real;
    persistent = persistent ? persistent : g_hash_table_new(NULL, NULL);
    g_hash_table_insert(persistent, real, new_request(describe(kind, data, count, type, peer, tag, comm), NOT_STARTED));
    return real;
}

/* The algorithm that does its own arithmetic has only blocking receives. */
static void charge_own_arithmetic(int count, MPI_Datatype type, int tag)
{
    if (process_running()->does_own_arithmetic)
        operators_charge_own_arithmetic(tag, bytes_of_elements(count, type));
}

static void await_request(MPI_Request request, MPI_Status *status)
{
    recorded_request *found = request == MPI_REQUEST_NULL ? NULL : request_of(request);
    if (!found || found->started == NOT_STARTED)
        return;
    recorder_await(recorder_running, found->started, status);
    found->started = NOT_STARTED;
}

static void post_and_wait(recorded_step transfer, MPI_Status *status)
{
    int posted = recorder_post(recorder_running, &transfer);
    recorder_begin_wait(recorder_running);
    recorder_await(recorder_running, posted, status);
}

MPI_Request hook_isend(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    FIND_ORIGINAL(hook_isend, ISEND_HOOK);
    return started_request(original, RECORDED_SEND, data, count, type, peer, tag, comm);
}

MPI_Request hook_isend_init(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    FIND_ORIGINAL(hook_isend_init, ISEND_INIT_HOOK);
    return persistent_request(original, RECORDED_SEND, data, count, type, peer, tag, comm);
}

MPI_Request hook_irecv(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    FIND_ORIGINAL(hook_irecv, IRECV_HOOK);
    return started_request(original, RECORDED_RECEIVE, data, count, type, peer, tag, comm);
}

MPI_Request hook_irecv_init(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
    FIND_ORIGINAL(hook_irecv_init, IRECV_INIT_HOOK);
    return persistent_request(original, RECORDED_RECEIVE, data, count, type, peer, tag, comm);
}

void hook_send(const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm)
{
    FIND_ORIGINAL(hook_send, SEND_HOOK);
    if (recorder_running)
        post_and_wait(describe(RECORDED_BLOCKING_SEND, data, count, type, to, tag, comm), MPI_STATUS_IGNORE);
    else
        original(data, count, type, to, tag, comm);
}

int hook_recv(void *data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm, MPI_Status *status)
{
    FIND_ORIGINAL(hook_recv, RECV_HOOK);
    if (!recorder_running)
        return original(data, count, type, from, tag, comm, status);
    post_and_wait(describe(RECORDED_RECEIVE, data, count, type, from, tag, comm), status);
    charge_own_arithmetic(count, type, tag);
    return MPI_SUCCESS;
}

/* With the rank itself on both sides, SMPI only copies. */
void hook_sendrecv(const void *sent, int send_count, MPI_Datatype send_type, int to, int send_tag, void *received,
                   int receive_count, MPI_Datatype receive_type, int from, int receive_tag, MPI_Comm comm,
                   MPI_Status *status)
{
    FIND_ORIGINAL(hook_sendrecv, SENDRECV_HOOK);
    recorder *r = recorder_running;
    if (r) {
        recorded_step send = describe(RECORDED_SEND, sent, send_count, send_type, to, send_tag, comm);
        recorded_step receive =
            describe(RECORDED_RECEIVE, received, receive_count, receive_type, from, receive_tag, comm);
        if (send.envelope.peer != r->rank || receive.envelope.peer != r->rank) {
            int sending = recorder_post(r, &send), receiving = recorder_post(r, &receive);
            recorder_begin_wait(r);
            recorder_await(r, sending, MPI_STATUS_IGNORE);
            recorder_await(r, receiving, status);
            charge_own_arithmetic(receive_count, receive_type, receive_tag);
            return;
        }
    }
    original(sent, send_count, send_type, to, send_tag, received, receive_count, receive_type, from, receive_tag, comm,
             status);
}

void hook_startall(int count, MPI_Request *requests)
{
    FIND_ORIGINAL(hook_startall, STARTALL_HOOK);
    if (!recorder_running)
        original(count, requests);
    for (int i = 0; recorder_running && i < count; i++) {
        recorded_request *each = request_of(requests[i]);
        each->started = recorder_post(recorder_running, &each->transfer);
    }
}

int hook_waitall(int count, MPI_Request *requests, MPI_Status *statuses)
{
    FIND_ORIGINAL(hook_waitall, WAITALL_HOOK);
    if (!recorder_running)
        return original(count, requests, statuses);
    recorder_begin_wait(recorder_running);
    for (int i = 0; i < count; i++) {
        await_request(requests[i], statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : &statuses[i]);
        requests[i] = is_number(requests[i]) ? MPI_REQUEST_NULL : requests[i];
    }
    return MPI_SUCCESS;
}

/* Any other request is one of a whole non-blocking collective, and waits for recorded ones. */
int hook_wait(MPI_Request *request, MPI_Status *status)
{
    FIND_ORIGINAL(hook_wait, WAIT_HOOK);
    if (!recorder_running || !find_request(*request))
        return original(request, status);
    return hook_waitall(1, request, status == MPI_STATUS_IGNORE ? MPI_STATUSES_IGNORE : status);
}

/* It gives the first request, whichever would end first. That takes the same time if the rank sends and receives
 * nothing more until all have ended, but it proves nothing of other orders. */
int hook_waitany(int count, MPI_Request *requests, MPI_Status *status)
{
    FIND_ORIGINAL(hook_waitany, WAITANY_HOOK);
    recorder *r = recorder_running;
    if (!r)
        return original(count, requests, status);
    int first = 0;
    while (first < count && requests[first] == MPI_REQUEST_NULL)
        first++;
    if (first == count || !is_number(requests[first]))
        r->cannot_follow();
    recorder_begin_wait(r);
    for (int i = first; i < count; i++)
        await_request(requests[i], MPI_STATUS_IGNORE);
    recorder_take_any(r);
    requests[first] = MPI_REQUEST_NULL;
    return first;
}

void hook_unref(MPI_Request *request)
{
    FIND_ORIGINAL(hook_unref, UNREF_HOOK);
    if (is_number(*request)) {
        *request = MPI_REQUEST_NULL;
        return;
    }
    if (recorder_running && persistent)
        g_hash_table_remove(persistent, *request);
    original(request);
}

int hook_get_count(const MPI_Status *status, MPI_Datatype type)
{
    FIND_ORIGINAL(hook_get_count, COUNT_HOOK);
    if (!recorder_running)
        return original(status, type);
    return original(&(MPI_Status){.count = (int)recorder_length(recorder_running, status)}, type);
}
