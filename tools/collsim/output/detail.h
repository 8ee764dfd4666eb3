/* One candidate's run, rank by rank. */
#ifndef COLLSIM_OUTPUT_DETAIL_H
#define COLLSIM_OUTPUT_DETAIL_H

#include "study/study.h"

/* Replaces the row's "finish_s" with "per_rank": each rank's host, finish, and for libcoll its messages and bytes. */
void detail_by_rank(json_t *row, const machine *m, const placement *p);

/* The sizes of an uneven point, and a workload's times and rates. Other rows print nothing. */
void print_workload(const json_t *row, FILE *out);

/* With `listed_rank` at 0 or above, also lists that rank's steps. */
void print_detail(const json_t *row, int listed_rank, FILE *out);

#endif
