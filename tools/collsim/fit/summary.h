/* What a fit found, as plain data. */
#ifndef COLLSIM_FIT_SUMMARY_H
#define COLLSIM_FIT_SUMMARY_H

#include "simgrid/costs.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

typedef enum {
    COST_SEND,            /* seconds of the sender's time */
    COST_RECEIVE,         /* seconds of the receiver's */
    COST_LATENCY,         /* seconds, from rank 0 to the first rank on another host, or to its own host */
    COST_DELAY,           /* bytes a second: a further wait that grows with the size, and keeps no link busy */
    COST_RATE,            /* bytes a second, on that path */
    COST_ARITHMETIC,      /* bytes of one operand a second */
    COST_MEMORY,          /* bytes a second, for all copies in a host together */
    COST_SYNCHRONOUS_SIZE /* bytes */
} cost_kind;

typedef struct {
    cost_kind kind;
    locality where;       /* of the first five kinds */
    int64_t above, up_to; /* the sizes that it holds for; each is 0 if there is no such limit */
    double value;
    double uncertainty;   /* the standard error of its logarithm; 0 if it is not known */
    char *constrained_by; /* NULL if the data cannot tell it, and it is left as it was */
} fitted_cost;

typedef struct {
    char *series; /* such as "osu_latency between hosts" or "allreduce ring on 32 ranks" */
    int64_t bytes;
    double measured_s, fitted_s;
} fitted_time;

typedef struct {
    GArray *costs;                    /* fitted_cost */
    GArray *times;                    /* fitted_time, in the order of the measurements */
    GPtrArray *notes;                 /* sentences on what was assumed, changed or skipped */
    double median_error, worst_error; /* of those times: the greater over the lesser, less 1 */
} fit_summary;

fit_summary fit_summary_new(void);
void fit_summary_clear(fit_summary *summary);

/* Works the two errors out from the times. */
void fit_summary_finish(fit_summary *summary);

/* The costs and the error by size, but not the notes. */
void fit_summary_print(const fit_summary *summary, FILE *out);

#endif
