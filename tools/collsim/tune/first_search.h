/* Gives the job's contests their first candidates, within the time that there is. */
#ifndef COLLSIM_TUNE_FIRST_SEARCH_H
#define COLLSIM_TUNE_FIRST_SEARCH_H

#include "tune/tuning.h"

/* Searches sizes far apart, and then those between them, until `share` of the budget would be spent. A size that is not
 * searched borrows the candidates of its neighbours. */
bool search_job_sizes(tuning *t, double share, GError **error);

#endif
