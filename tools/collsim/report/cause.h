/* Says why one run is faster than another, from where their times go and what their messages show. */
#ifndef COLLSIM_REPORT_CAUSE_H
#define COLLSIM_REPORT_CAUSE_H

#include "report/traced_run.h"

/* As a table calls them. */
extern const char *const cost_names[COST_KINDS];

/* Some sentences. Without a rival, or in a tie, they say what sets the winner's time. */
char *cause_of_win(const traced_run *winner, const traced_run *rival);

#endif
