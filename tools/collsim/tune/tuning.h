/* All that a tuning has found. */
#ifndef COLLSIM_TUNE_TUNING_H
#define COLLSIM_TUNE_TUNING_H

#include "tune/band.h"
#include "tune/goal.h"

typedef struct {
    goal goal;
    tune_ledger *ledger;
    site site;
    GPtrArray *allocations; /* the job's first, then the samples */
    contest_list *contests; /* of them all */
    contest_list *of_job;
    band_list job_bands, class_bands; /* by collective, class and rising size */
} tuning;

void tuning_clear(tuning *t);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tuning, tuning_clear)

static inline const allocation *tuning_job(const tuning *t) { return t->allocations->pdata[0]; }

#endif
