/* One candidate's run, message by message. */
#ifndef COLLSIM_REPORT_TRACE_H
#define COLLSIM_REPORT_TRACE_H

#include "simgrid/message_trace.h"
#include "study/testbed.h"

typedef struct {
    testbed *bed; /* for its placement and layout */
    result *row;  /* with its detail */
    message_trace *messages;
    double length; /* until the last rank returns; in a run that fails, until its last message */
} trace;

/* Simulates without payload, unless it is a plug-in. A run that fails has a trace too, up to where it stopped. */
trace *trace_take(const study *s, int ranks, int64_t bytes, const char *name, GError **error);
void trace_free(trace *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace, trace_free)

/* Negative if the rank never returned. */
double trace_finish(const trace *t, int rank);

#endif
