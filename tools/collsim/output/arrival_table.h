/* What the terminal adds for a study whose ranks do not start together. The printers print nothing for any other. */
#ifndef COLLSIM_OUTPUT_ARRIVAL_TABLE_H
#define COLLSIM_OUTPUT_ARRIVAL_TABLE_H

#include "output/grid.h"
#include "study/results.h"
#include "workload/arrival.h"

/* For each of one rank count's verdicts: the winner's times, and who keeps ranks in the call for the least time. */
grid arrival_grid(const result_list *rows, const GArray *verdicts);
void print_arrival_table(const result_list *rows, const GArray *verdicts, FILE *out);

/* The skew in words, and what the times then mean. */
void print_arrival_line(const arrival *a, FILE *out);

#endif
