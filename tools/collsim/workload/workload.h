/* The options and files that say how much each rank has in a gatherv or an aggregation. */
#ifndef COLLSIM_WORKLOAD_WORKLOAD_H
#define COLLSIM_WORKLOAD_WORKLOAD_H

#include "study/options.h"

/* Fills the variant's workload. Where a file gives them, also the study's sizes and ranks. */
bool workload_read(const study_options *options, study *s, GError **error);

/* Refuses a point that the workload cannot have. */
bool workload_check(const variant *v, int ranks, int64_t mean, GError **error);

bool h5bench_read(const char *path, workload *load, int64_t *mean, GError **error);

/* Adds the requested and drawn sizes, and with a workload file its times and rates. */
void workload_describe(json_t *row, const variant *v, int ranks, int64_t mean);

/* The file's lines, trimmed and without comments. */
GStrv workload_lines(const char *text);

#endif
