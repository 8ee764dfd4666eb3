#include "measure/network/task.h"

#include "measure/network/hierarchy/basics.h"
#include "measure/network/waiting.h"

#include <math.h>

enum { MOST_REPEATS = SIMULATED ? 2 : 200, LEAST_REPEATS = 2 };

/* Noise only ever delays, but the very best time may be luck. */
static const double TYPICAL_QUANTILE = 0.2;

void buffers_make(buffers *memory)
{
    if (!memory->out)
        *memory = (buffers){message_memory_new(LONGEST_MESSAGE), message_memory_new(LONGEST_MESSAGE)};
}

void buffers_free(buffers *memory)
{
    if (memory->out) {
        message_memory_free(memory->out);
        message_memory_free(memory->in);
    }
}

static void signal_peer(const task *t) { MPI_Send(NULL, 0, MPI_BYTE, t->peer, TAG_READY, MPI_COMM_WORLD); }

static void await_signal(const task *t, double nap) { receive_napping(NULL, 0, t->peer, TAG_READY, nap); }

/* One repeat. The leader passes the tag and gets seconds; its peer gets the tag that came. */
typedef double leading_half(const task *t, const buffers *memory, int tag);
typedef int following_half(const task *t, const buffers *memory);

static double lead_ping_pong(const task *t, const buffers *memory, int tag)
{
    double start = MPI_Wtime();
    MPI_Send(memory->out, (int)t->bytes, MPI_BYTE, t->peer, tag, MPI_COMM_WORLD);
    MPI_Recv(memory->in, (int)t->bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return (MPI_Wtime() - start) / 2;
}

static int follow_ping_pong(const task *t, const buffers *memory)
{
    MPI_Status status;
    MPI_Recv(memory->in, (int)t->bytes, MPI_BYTE, t->peer, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Send(memory->out, (int)t->bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD);
    return status.MPI_TAG;
}

static double lead_stream(const task *t, const buffers *memory, int tag)
{
    MPI_Request requests[STREAM_WINDOW];
    MPI_Status statuses[STREAM_WINDOW];
    double start = MPI_Wtime();
    for (int i = 0; i < STREAM_WINDOW; i++)
        MPI_Isend(memory->out, (int)t->bytes, MPI_BYTE, t->peer, tag, MPI_COMM_WORLD, &requests[i]);
    double posted = MPI_Wtime();
    MPI_Waitall(STREAM_WINDOW, requests, statuses);
    await_signal(t, NO_NAPS);
    return t->kind == TASK_POST ? (posted - start) / STREAM_WINDOW : MPI_Wtime() - start;
}

static int follow_stream(const task *t, const buffers *memory)
{
    MPI_Request requests[STREAM_WINDOW];
    MPI_Status statuses[STREAM_WINDOW];
    for (int i = 0; i < STREAM_WINDOW; i++)
        MPI_Irecv(memory->in + i * t->bytes, (int)t->bytes, MPI_BYTE, t->peer, MPI_ANY_TAG, MPI_COMM_WORLD,
                  &requests[i]);
    MPI_Waitall(STREAM_WINDOW, requests, statuses);
    signal_peer(t);
    return statuses[0].MPI_TAG;
}

static double reduce(const task *t, const buffers *memory, int tag)
{
    (void)tag;
    enum { BYTES_WORTH_TIMING = 256 << 10 };
    int calls = SIMULATED || t->bytes > BYTES_WORTH_TIMING ? 1 : (int)(BYTES_WORTH_TIMING / t->bytes);
    double start = MPI_Wtime();
    for (int i = 0; i < calls; i++)
        MPI_Reduce_local(memory->out, memory->in, (int)(t->bytes / sizeof(double)), MPI_DOUBLE, MPI_SUM);
    return (MPI_Wtime() - start) / calls;
}

static double repeat(const task *t, const buffers *memory, leading_half *once)
{
    double samples[MOST_REPEATS], end = MPI_Wtime() + t->seconds;
    int count = 0;
    for (bool is_last = false; !is_last; count++) {
        is_last = count + 1 == MOST_REPEATS || (count + 1 >= LEAST_REPEATS && MPI_Wtime() > end);
        samples[count] = once(t, memory, is_last ? TAG_LAST : TAG_DATA);
    }
    /* The first may have waited for the peer to wake. */
    return fmax(quantile(samples + 1, count - 1, TYPICAL_QUANTILE), SHORTEST_TIME);
}

static void run_pair(task *t, const buffers *memory, leading_half *lead, following_half *follow)
{
    if (t->leads) {
        if (!SIMULATED)
            await_signal(t, GROWING_NAPS);
        t->answer = repeat(t, memory, lead);
        return;
    }
    if (!SIMULATED)
        signal_peer(t);
    while (follow(t, memory) != TAG_LAST)
        continue;
}

/* The peer posts its receive only when it is told that the wait is over. */
static void run_lone_send(task *t, const buffers *memory)
{
    if (!t->leads) {
        signal_peer(t);
        await_signal(t, GROWING_NAPS);
        MPI_Recv(memory->in, (int)t->bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        return;
    }
    MPI_Request request;
    await_signal(t, GROWING_NAPS);
    MPI_Isend(memory->out, (int)t->bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD, &request);
    t->answer = ends_within(&request, t->seconds);
    signal_peer(t);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void task_run(task *t, const buffers *memory)
{
    if (t->kind == TASK_PING_PONG)
        run_pair(t, memory, lead_ping_pong, follow_ping_pong);
    else if (t->kind == TASK_STREAM || t->kind == TASK_POST)
        run_pair(t, memory, lead_stream, follow_stream);
    else if (t->kind == TASK_LONE_SEND)
        run_lone_send(t, memory);
    else
        t->answer = repeat(t, memory, reduce);
}

typedef struct {
    int64_t left;
    char *place;
} flow_state;

static void post_piece(const task *t, flow_state *state, MPI_Request *request)
{
    int bytes = (int)(state->left < t->piece ? state->left : t->piece);
    state->left -= bytes;
    if (t->leads)
        MPI_Isend(state->place, bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD, request);
    else
        MPI_Irecv(state->place, bytes, MPI_BYTE, t->peer, TAG_DATA, MPI_COMM_WORLD, request);
}

double flows_run(task *flows, int count, const buffers *memory, double start, double nap)
{
    AUTO_FREE flow_state *states = allocate_zeroed(count, sizeof *states);
    AUTO_FREE MPI_Request *requests = allocate_zeroed(count, sizeof(MPI_Request));
    char *next_place = memory->in;
    for (int i = 0; i < count; i++) {
        states[i] = (flow_state){flows[i].bytes, flows[i].leads ? memory->out : next_place};
        if (!flows[i].leads) {
            next_place += flows[i].piece;
            post_piece(&flows[i], &states[i], &requests[i]);
        }
    }
    sleep_until(start);
    double lateness = MPI_Wtime() - start;
    for (int i = 0; i < count; i++)
        if (flows[i].leads)
            post_piece(&flows[i], &states[i], &requests[i]);
    for (int i; (i = wait_for_any(count, requests, nap)) != MPI_UNDEFINED;)
        if (states[i].left > 0)
            post_piece(&flows[i], &states[i], &requests[i]);
        else
            flows[i].answer = MPI_Wtime() - start;
    return lateness;
}
