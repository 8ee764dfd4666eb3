/* What the user asks of `collsim tune`. */
#ifndef COLLSIM_TUNE_REQUEST_H
#define COLLSIM_TUNE_REQUEST_H

#include "launch/launcher.h"
#include "placement/placement.h"

typedef struct {
    const char *folder;
    const char *platform; /* NULL if it is to be found by measuring */
    placement_options placement;
    int ranks;                /* of a job that is only simulated; 0 for the whole machine */
    const launcher *launcher; /* NULL if nothing is to be started */
    const char *measured;     /* what coll-measure printed, if the user runs each step */
    const char *mpi;          /* NULL if it is not known */
    const char *profile, *collectives, *sizes;
    double budget_s;
    int jobs;
} tune_request;

static inline bool tunes_real_machine(const tune_request *r) { return r->launcher || r->measured; }

#endif
