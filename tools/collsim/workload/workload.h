/* The options and files that say how much each rank has, in a collective whose blocks are uneven. */
#ifndef COLLSIM_WORKLOAD_WORKLOAD_H
#define COLLSIM_WORKLOAD_WORKLOAD_H

#include "schedule/collective.h"
#include "workload/sizes.h"

#include <glib.h>

typedef struct {
    char *distribution, *sizes_file, *shared_bytes, *h5bench_file; /* as typed, or NULL */
    /* When a study is reopened, the ranks of one of its points, and else 0. Its files must open even if they are
     * ambiguous, since version 0.1.0 took those. */
    int stored_ranks;
} workload_options;

/* The call that a workload is for. */
typedef struct {
    const collective *collective;
    int element_bytes;
    int64_t seed;
} workload_call;

/* `ranks` and `sizes` are --np and --sizes as arrays of int64_t, or NULL. A file may supply or replace them. */
bool workload_read(const workload_options *options, const workload_call *call, workload *load, GArray **ranks,
                   GArray **sizes, GError **error);

/* Refuses a point that the workload cannot have. */
bool workload_check(const workload *load, const workload_call *call, int ranks, int64_t mean, GError **error);

#endif
