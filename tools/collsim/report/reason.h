/* Says why one run is faster than another, from where their times go and what their messages show. */
#ifndef COLLSIM_REPORT_REASON_H
#define COLLSIM_REPORT_REASON_H

#include "report/evidence.h"

/* As a table calls them. */
extern const char *const cost_names[COST_KINDS];

/* Some sentences. Without a rival, or in a tie, they say what sets the winner's time. */
char *reason_for(const exhibit *winner, const exhibit *rival);

#endif
