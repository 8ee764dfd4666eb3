/* On arrays of doubles. */
#ifndef COLLSIM_FIT_STATISTICS_H
#define COLLSIM_FIT_STATISTICS_H

#include <glib.h>

void sort_numbers(GArray *numbers);

/* Sorts them. There must be one. */
double median_of(GArray *numbers);

#endif
