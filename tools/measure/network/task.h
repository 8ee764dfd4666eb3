/* The timed things that one rank does, alone or with a peer. */
#ifndef COLLSIM_MEASURE_NETWORK_TASK_H
#define COLLSIM_MEASURE_NETWORK_TASK_H

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_MESSAGE = 16 << 20, STREAM_WINDOW = 64 };
enum { TAG_ORDERS, TAG_ANSWERS, TAG_READY, TAG_DATA, TAG_LAST };

static const double SHORTEST_TIME = 1e-10; /* stands for a time that the clock did not see */

/* With what each answers. Only the rank that leads answers, but for a flow. */
typedef enum {
    TASK_FLOW,      /* the receiver: seconds from the start to the last byte. All of a rank's flows run at once. */
    TASK_PING_PONG, /* seconds one way */
    TASK_STREAM,    /* seconds for a window of messages and a short reply */
    TASK_POST,      /* seconds of its own time that one non-blocking send costs the sender */
    TASK_LONE_SEND, /* 1 if a send ends before its receive is posted, or else 0 */
    TASK_REDUCE,    /* seconds to sum two operands of doubles */
} task_kind;

typedef struct {
    task_kind kind;
    int rank, peer;
    bool leads; /* it sends first */
    int64_t bytes;
    int piece;      /* a flow is sent in messages of at most this size */
    double seconds; /* to spend on repeats, or to wait for a lone send */
    double answer;
} task;

/* LONGEST_MESSAGE bytes each, made at the first task: most ranks of a large job never get one. */
typedef struct {
    char *out, *in;
} buffers;
void buffers_make(buffers *memory);
void buffers_free(buffers *memory);

/* Any kind but a flow. */
void task_run(task *t, const buffers *memory);

/* The pieces that the rank receives must fit in one buffer together. Gives how late it was for `start`. */
double flows_run(task *flows, int count, const buffers *memory, double start, double nap);

#endif
