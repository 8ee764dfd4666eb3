/* Ranks do not arrive together. These two stages of tuning the job allow for that. */
#ifndef COLLSIM_TUNE_SKEW_H
#define COLLSIM_TUNE_SKEW_H

#include "tune/tuning.h"

/* Where the program's profile shows skew, starts the job's contests again under it, with a race of so many seconds. */
bool skew_follow_profile(tuning *t, double seconds, GError **error);

/* Of a leader and those that nearly tie with it, puts first the one that a random spread slows least. It stops when
 * that share of the budget is spent. */
bool skew_break_ties(tuning *t, double share, GError **error);

#endif
