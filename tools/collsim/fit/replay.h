/* Times the observed collectives on a platform, so that they can be predicted for values near the platform's. */
#ifndef COLLSIM_FIT_REPLAY_H
#define COLLSIM_FIT_REPLAY_H

#include "fit/observation.h"
#include "placement/placement.h"

/* `m` has these values. Afterwards each collective's predicted time for them is the cost model's, corrected by the
 * simulation where that is quick. One that cannot be played is removed, with a note. */
bool replay_collectives(const machine *m, const placement *placed, const unknowns *values, GArray *observations,
                        GPtrArray *notes, GError **error);

#endif
