/* SMPI's built-ins do not go through MPI_Send, so four members of its class Request are wrapped instead. */
#include "runner/wiretap.h"

#include <dlfcn.h>
#include <glib.h>
#include <mpi.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <stdbool.h>
#include <sys/mman.h>

#define CONSTRUCT "_ZN7simgrid4smpi7RequestC1EPKviPNS0_8DatatypeElliPNS0_4CommEjPNS0_2OpE"
#define START "_ZN7simgrid4smpi7Request5startEv"
#define MATCH "_ZN7simgrid4smpi7Request12match_commonEPS1_S2_S2_"
#define FINISH "_ZN7simgrid4smpi7Request11finish_waitEPPS1_P10MPI_Status"

void request_construct(MPI_Request self, const void *buffer, int count, MPI_Datatype type, long from, long to, int tag,
                       MPI_Comm comm, unsigned flags, MPI_Op op) __asm__(CONSTRUCT);
void request_start(MPI_Request self) __asm__(START);
bool request_match(MPI_Request self, MPI_Request send, MPI_Request receive) __asm__(MATCH);
void request_finish(MPI_Request *request, MPI_Status *status) __asm__(FINISH);

/* Declares `original`, SimGrid's own version of the enclosing function. */
#define FIND_ORIGINAL(function, symbol)    \
    static __typeof__(function) *original; \
    if (!original)                         \
    original = __extension__(__typeof__(function) *) dlsym(RTLD_NEXT, symbol)

enum { SEND_FLAG = 4 };

typedef struct {
    bool sends;
    taped_message message; /* of a send; of a receive, `matched` alone */
    taped_message *on_tape;
} request_note;

static tape *recording;
static double origin;
static GHashTable *notes; /* by request */

static size_t tape_bytes(size_t capacity) { return sizeof(tape) + capacity * sizeof(taped_message); }

tape *tape_new(size_t capacity)
{
    tape *t =
        mmap(NULL, tape_bytes(capacity), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (t == MAP_FAILED)
        return NULL;
    t->capacity = capacity;
    return t;
}

void tape_free(tape *t) { munmap(t, tape_bytes(t->capacity)); }

void wiretap_start(tape *t, double clock_at_start)
{
    if (!t)
        return;
    recording = t;
    t->count = 0;
    origin = clock_at_start;
    g_clear_pointer(&notes, g_hash_table_unref);
    notes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

static double now(void) { return MAX(0, simgrid_get_clock() - origin); }
static request_note *note_of(MPI_Request request) { return recording ? g_hash_table_lookup(notes, request) : NULL; }

static int rank_of(long process)
{
    return (int)g_ascii_strtoll(sg_actor_get_property_value(sg_actor_by_pid(process), "rank"), NULL, 10);
}

void request_construct(MPI_Request self, const void *buffer, int count, MPI_Datatype type, long from, long to, int tag,
                       MPI_Comm comm, unsigned flags, MPI_Op op)
{
    FIND_ORIGINAL(request_construct, CONSTRUCT);
    original(self, buffer, count, type, from, to, tag, comm, flags, op);
    if (!recording)
        return;
    request_note *added = g_new0(request_note, 1);
    added->sends = flags & SEND_FLAG && to != MPI_PROC_NULL;
    if (added->sends) {
        MPI_Count size = 0;
        if (count > 0)
            PMPI_Type_size_x(type, &size);
        added->message = (taped_message){rank_of(from), rank_of(to), count * size, 0, -1, -1};
    }
    g_hash_table_insert(notes, self, added);
}

static int64_t started;

int64_t wiretap_requests(void) { return started; }

void request_start(MPI_Request self)
{
    FIND_ORIGINAL(request_start, START);
    started++;
    request_note *send = note_of(self);
    if (send && send->sends && recording->count++ < recording->capacity) {
        send->message.sent = now();
        send->on_tape = &recording->at[recording->count - 1];
        *send->on_tape = send->message;
    }
    original(self);
}

/* SMPI may go on to reject a pair that matches here, so a receive's last match is the true one. */
bool request_match(MPI_Request self, MPI_Request send, MPI_Request receive)
{
    FIND_ORIGINAL(request_match, MATCH);
    bool matches = original(self, send, receive);
    request_note *sender = matches ? note_of(send) : NULL, *receiver = sender ? note_of(receive) : NULL;
    if (receiver && !receiver->sends) {
        receiver->on_tape = sender->on_tape;
        receiver->message.matched = now();
    }
    return matches;
}

void request_finish(MPI_Request *request, MPI_Status *status)
{
    FIND_ORIGINAL(request_finish, FINISH);
    request_note *receive = note_of(*request);
    /* The call frees the request, and another may take its address while the receiver's overhead passes. */
    taped_message *message = receive && !receive->sends ? g_steal_pointer(&receive->on_tape) : NULL;
    if (message)
        message->matched = receive->message.matched;
    original(request, status);
    if (message)
        message->received = now();
}
