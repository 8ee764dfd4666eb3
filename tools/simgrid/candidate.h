/* Makes a trial's candidate ready to be called by every simulated rank. */
#ifndef COLLSIM_SIMGRID_CANDIDATE_H
#define COLLSIM_SIMGRID_CANDIDATE_H

#include "measure/driver.h"
#include "runtime/context.h"

typedef struct {
    const trial *trial;
    candidate_kind kind;
    bool own_arithmetic; /* it never calls the operator */
    MPI_Op own_op;       /* the trial's operator, but it leaves alone a payload that is not real */

    /* Of libcoll's. */
    schedule *steps;                  /* for all ranks; NULL for a direct function */
    double bound_s;                   /* that the schedule cannot beat */
    double draw_bounds_s[MOST_DRAWS]; /* of which that is the mean */
    pattern_cache trees;
    coll_context **contexts; /* by rank */

    any_function **functions; /* of a plug-in, by rank */
} loaded_candidate;

/* False with the trial's whole measurement, if that is known without running it. */
bool candidate_load(loaded_candidate *c, const trial *t, measurement *verdict);

/* For a rank that is about to call. */
callee candidate_callee(loaded_candidate *c, int rank, bool real_data);

#endif
