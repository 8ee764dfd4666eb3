/* Runs a study's points, or one candidate in detail. */
#ifndef COLLSIM_STUDY_RUN_H
#define COLLSIM_STUDY_RUN_H

#include "study/results.h"
#include "study/study.h"

/* Gets each point's rows as soon as they are final. Points end in no fixed order. */
typedef bool point_handler(result_list *rows, void *user, GError **error);

/* A handler that adds them to a result_list. */
point_handler study_collect;

/* Runs the given sizes on one rank count. A point's rows do not depend on which other points run. */
bool study_run(const study *s, int ranks, const int64_t *sizes, int count, point_handler *handle, void *user,
               GError **error);

/* One candidate on real data: its row, with its detail and its ranks' hosts. */
result *study_examine(const study *s, int ranks, int64_t bytes, const char *name, GError **error);

#endif
