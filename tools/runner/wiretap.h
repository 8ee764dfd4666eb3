/* Records every message of a simulation, whichever algorithm sends it, in memory that outlives the job. */
#ifndef COLLSIM_RUNNER_WIRETAP_H
#define COLLSIM_RUNNER_WIRETAP_H

#include <stddef.h>
#include <stdint.h>

/* Times count from the start of the call. The last two are negative for a message that was never received. */
typedef struct {
    int from, to;
    int64_t bytes;
    double sent, matched, received; /* matched: both its send and its receive are posted */
} taped_message;

typedef struct tape {
    size_t count, capacity; /* the count goes on past the capacity */
    taped_message at[];     /* in the order that they were sent */
} tape;

/* Shared with the processes that are forked later. NULL if there is no memory. */
tape *tape_new(size_t capacity);
void tape_free(tape *t);

/* How many sends and receives have started, taped or not. */
int64_t wiretap_requests(void);

/* Wipes the tape and records on it from now on. Does nothing without one. */
void wiretap_start(tape *t, double clock_at_start);

#endif
