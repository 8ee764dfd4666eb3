/* Follows each send and receive of a simulation, to charge its rank for it and to trace it. */
#ifndef COLLSIM_SIMGRID_REQUESTS_H
#define COLLSIM_SIMGRID_REQUESTS_H

#include "simgrid/message_trace.h"
#include "simgrid/processes.h"

typedef struct {
    const smpi_process *from, *to;
    int64_t bytes;
    int tag;
    traced_message *traced; /* or NULL */
} smpi_message;

static inline locality locality_of(const smpi_message *message)
{
    return message->from->host == message->to->host ? WITHIN_HOST : BETWEEN_HOSTS;
}

/* How many sends and receives have started. */
int64_t requests_started(void);

/* How many messages have been sent and not yet received. */
int64_t requests_unreceived(void);

/* From now on, `too_many` is called if more than `most` messages have been sent and not yet received,
 * or are awaited from different senders. */
void requests_limit_messages(int64_t most, void (*too_many)(void));

/* While SimGrid's kernel posts a send or a receive: the message that it may set going. Otherwise NULL. */
const smpi_message *requests_message_in_kernel(void);

#endif
