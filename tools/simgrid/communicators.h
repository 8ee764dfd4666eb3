/* SMPI builds its communicators by host inside whichever call first needs them. This watches for that. */
#ifndef COLLSIM_SIMGRID_COMMUNICATORS_H
#define COLLSIM_SIMGRID_COMMUNICATORS_H

#include "estimate/network.h"

/* SMPI's ranks tell each other their hosts round a ring, in p² messages. Above this many ranks that would take minutes
 * to simulate, so host_groups.h builds the same communicators, and the set-up's time is not known. */
enum { MOST_RANKS_WITH_TRUE_SETUP = 512 };

/* How often any rank has started building some. */
int communicators_built(void);

/* From now on they use trees throughout, at any number of ranks. */
void communicators_build_quickly(void);

/* From now on the player times their rings, on this network. With NULL, SMPI does. */
void communicators_play_rings(const network_model *net);

#endif
