/* Times the contests' fields: on the machine where it can, and else in simulation. */
#ifndef COLLSIM_TUNE_HEATS_H
#define COLLSIM_TUNE_HEATS_H

#include "tune/site.h"

typedef enum {
    IF_THERE_IS_TIME,
    IN_ANY_CASE /* the first two of each field, or on a simulated machine the first */
} race_need;

/* The last of the dearest fields are left out if the races would take over `seconds`. It ends a step of the ledger. */
bool heats_run(site *s, const contest_list *contests, double seconds, race_need need, GError **error);

#endif
