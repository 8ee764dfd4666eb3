/* What a fit starts from. */
#ifndef COLLSIM_FIT_REQUEST_H
#define COLLSIM_FIT_REQUEST_H

#include "fit/read/measurements.h"
#include "placement/placement.h"

typedef struct {
    const machine *machine;
    const placement *placement; /* a run on fewer ranks had the first ones */
    const measurements *measured;
    const char *folder; /* that the new file will lie in, for the names of side files; NULL for the working one */
} fit_request;

#endif
