/* What a tuning came to, in the words and cells that the terminal and the report share. */
#ifndef COLLSIM_TUNE_OUTCOME_H
#define COLLSIM_TUNE_OUTCOME_H

#include "tune/tuning.h"

/* Rows of text. The first has the titles. */
typedef struct {
    const char *alignment; /* output/grid.h */
    GPtrArray *cells;
} outcome_table;

/* A row for each size on the job itself. */
outcome_table outcome_of_job(const tuning *t);
char *outcome_title(const tuning *t);

/* A row for each class of other allocations. */
outcome_table outcome_of_classes(const tuning *t);
char *outcome_of_samples(const tuning *t); /* the same in one sentence */

/* What the profiled program should gain; NULL without a profile. */
char *outcome_for_program(const tuning *t);

/* The line that runs ./program with the rules. */
char *outcome_command(const tuning *t);

#endif
