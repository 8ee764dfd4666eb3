/* Puts a fit into a summary: each value in its unit, with what constrained it. */
#ifndef COLLSIM_FIT_EXPLAIN_H
#define COLLSIM_FIT_EXPLAIN_H

#include "fit/selection.h"

/* Replaces the summary's costs, times and errors. */
void explain_fit(const selection *found, fit_summary *summary);

#endif
