#include "simgrid/single_call.h"

#include "simgrid/message_trace.h"

#include <mpi.h>

enum { LEAST_MESSAGES = 10000, MOST_MESSAGES = 4000000 };

/* simgrid::smpi::Comm::init_smp(), which a host-aware algorithm calls when it first needs the communicators. */
extern void build_communicators(MPI_Comm comm) __asm__("_ZN7simgrid4smpi4Comm8init_smpEv");

static message_trace *messages;

bool single_call_begin(void)
{
    messages = message_trace_new(MOST_MESSAGES);
    message_trace_start(messages, 0);
    return messages != NULL;
}

void single_call_set_up(void) { build_communicators(MPI_COMM_WORLD); }

bool single_call_suffices(void)
{
    if (messages->count < LEAST_MESSAGES || messages->count > messages->capacity)
        return false;
    for (size_t i = 0; i < messages->count; i++)
        if (messages->at[i].received < 0)
            return false;
    return true;
}
