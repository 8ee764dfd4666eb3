/* The ranking as people read it: for each rank count, who wins at each size, what each library loses, and who failed.
 */
#ifndef COLLSIM_OUTPUT_TABLE_H
#define COLLSIM_OUTPUT_TABLE_H

#include "study/results.h"
#include "study/study.h"

/* The rows are sorted. */
void print_table(const result_list *rows, const study *of, FILE *out);

#endif
