/* Records every message of a simulation, whichever algorithm sends it, in memory that outlives the simulation. */
#ifndef COLLSIM_SIMGRID_MESSAGE_TRACE_H
#define COLLSIM_SIMGRID_MESSAGE_TRACE_H

#include <stddef.h>
#include <stdint.h>

/* Times count from the start of the call. The last two are negative for a message that was never received. */
typedef struct {
    int from, to;
    int64_t bytes;
    double sent, matched, received; /* matched: both its send and its receive are posted */
} traced_message;

typedef struct message_trace {
    size_t count, capacity; /* the count goes on past the capacity */
    traced_message at[];    /* in the order that they were sent */
} message_trace;

/* Shared with the processes that are forked later. NULL if there is no memory. */
message_trace *message_trace_new(size_t capacity);
void message_trace_free(message_trace *trace);

/* Wipes the trace and records in it from now on. Does nothing without one. */
void message_trace_start(message_trace *trace, double clock_at_start);

/* The first gives NULL if the message is not recorded. Times are by the simulated clock. */
traced_message *message_trace_sent(int from, int to, int64_t bytes, double now);
void message_trace_received(traced_message *message, double matched_at, double now);

#endif
