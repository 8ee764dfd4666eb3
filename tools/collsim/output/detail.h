/* One candidate's run, rank by rank. */
#ifndef COLLSIM_OUTPUT_DETAIL_H
#define COLLSIM_OUTPUT_DETAIL_H

#include "study/results.h"

/* The sizes of an uneven point, and a workload's times and rates. Other rows print nothing. */
void print_workload(const result *row, FILE *out);

/* With `listed_rank` at 0 or above, also lists that rank's steps. */
void print_detail(const result *row, int listed_rank, FILE *out);

#endif
