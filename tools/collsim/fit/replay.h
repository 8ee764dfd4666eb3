/* Times the observed collectives on a platform, so that they can be predicted for values near the platform's. */
#ifndef COLLSIM_FIT_REPLAY_H
#define COLLSIM_FIT_REPLAY_H

#include "fit/observation.h"
#include "placement/placement.h"

typedef enum {
    SPLIT_ALL,   /* find the parts of every time */
    SPLIT_CHEAP, /* long schedules keep the proportions that they have */
} replay_depth;

/* `m` has these values. Afterwards each collective's predicted time for them is the simulation's or, where that would
 * take long, the cost model's. One that cannot be played is removed, with a note. */
bool replay_collectives(const machine *m, const placement *placed, const unknowns *values, replay_depth depth,
                        GArray *observations, GPtrArray *notes, GError **error);

#endif
