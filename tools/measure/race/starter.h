/* Starts the ranks of a communicator together, times a call, and checks its answer. All functions are collective, and
 * give the same on every rank. */
#ifndef COLLSIM_MEASURE_RACE_STARTER_H
#define COLLSIM_MEASURE_RACE_STARTER_H

#include "measure/driver.h"

typedef struct {
    MPI_Comm comm; /* for its own messages */
    int rank;
    driver *driver;
    int calls;
    double notice_s; /* from agreeing on a start until that start */
    double clock_set_at;
    double now; /* when the last call ended */
} starter;

starter starter_new(MPI_Comm comm, driver *d);

/* Adds a sample to `m`, unless the call fails or is wrong, which becomes its status. */
void starter_time(starter *s, const callee *target, measurement *m);

/* The first call, which opens connections and builds schedules. A barrier's order of events is checked here too. */
void starter_warm_up(starter *s, const callee *target, measurement *m);

#endif
