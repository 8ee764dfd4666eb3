/* Runs one heat. Candidates take turns, so that a slow spell of the machine hits all alike, and clear losers drop out.
 */
#ifndef COLLSIM_MEASURE_RACE_HEAT_H
#define COLLSIM_MEASURE_RACE_HEAT_H

#include "measure/race/plan.h"

/* Collective over `comm`, which holds the heat's members. Its first rank prints the results. */
void heat_run(const race_plan *plan, heat *h, MPI_Comm comm, const layout *where);

#endif
