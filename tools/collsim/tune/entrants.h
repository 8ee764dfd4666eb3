/* Chooses which candidates the machine times next. Each of these fills a contest's field. */
#ifndef COLLSIM_TUNE_ENTRANTS_H
#define COLLSIM_TUNE_ENTRANTS_H

#include "tune/site.h"

/* Up to `most` that have not run yet: the best in simulation of each kind. */
void enter_kinds(contest *c, int most);

/* The leader, and those that may beat it and have not run yet: the leaders at the neighbouring sizes, the leader with
 * other parameters, and a new search's best. The field stays empty if there are none. `others` are of the same job. */
void enter_challengers(contest *c, const contest_list *others);

/* What led at the same size on the whole job, as it is and fitted to this allocation. */
void enter_job_leader(const site *s, contest *c, const contest_list *of_job);

#endif
