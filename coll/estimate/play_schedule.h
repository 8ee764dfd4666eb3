/* Plays a schedule as a request and its engine run it. */
#ifndef COLL_ESTIMATE_PLAY_SCHEDULE_H
#define COLL_ESTIMATE_PLAY_SCHEDULE_H

#include "estimate/player.h"

/* The schedule holds all ranks. One whose messages do not match ends in a deadlock. */
play_outcome play_schedule(const network_model *net, const schedule *s, const play_options *options);

/* The cost model: the same with fewer solutions for the links, which is within a percent or two. */
play_outcome play_roughly(const network_model *net, const schedule *s, const double *arrivals, double limit);

#endif
