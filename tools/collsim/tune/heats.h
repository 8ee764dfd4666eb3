/* Times the contests' fields: on the machine where it can, and else in simulation. */
#ifndef COLLSIM_TUNE_HEATS_H
#define COLLSIM_TUNE_HEATS_H

#include "tune/site.h"

/* The first two of a field always run, or on a simulated machine the first. Later ones are left out if the races would
 * take over `seconds`. It ends a step of the ledger. */
bool heats_run(site *s, const contest_list *contests, double seconds, GError **error);

#endif
