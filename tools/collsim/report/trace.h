/* One candidate's run, message by message. */
#ifndef COLLSIM_REPORT_TRACE_H
#define COLLSIM_REPORT_TRACE_H

#include "simgrid/message_trace.h"
#include "study/testbed.h"

/* A study's directory may have come from someone else. */
#define PLUGINS_ARE_NOT_RUN "a report runs no plug-in's code; `collsim run --trace` records its messages"

typedef struct {
    testbed *bed; /* for its placement and layout */
    result *row;  /* with its detail */
    message_trace *messages;
    double start;  /* when the last rank enters */
    double length; /* until the last rank returns; in a run that fails, until its last message */
} trace;

typedef enum {
    TRACE_EXACTLY,   /* in SMPI, with no shortcut */
    TRACE_SIMULATED, /* in SMPI, with the shortcuts of a study */
    TRACE_PLAYED     /* by the player, which is far quicker on many ranks; simulated if it cannot */
} trace_method;

/* Simulates without payload, unless it is a plug-in. A run that fails has a trace too, up to where it stopped. */
trace *trace_take(const study *s, int ranks, int64_t bytes, const char *name, trace_method method, GError **error);
void trace_free(trace *t);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace, trace_free)

/* By message: the most that came one after another up to it, each sent by a rank that had received the one before. */
int *trace_depths(const trace *t);

static inline double trace_entry(const trace *t, int rank) { return t->row->entry_s ? t->row->entry_s[rank] : 0; }

/* Negative if the rank never returned. */
double trace_finish(const trace *t, int rank);

#endif
