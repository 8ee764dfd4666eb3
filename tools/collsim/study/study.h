/* A study: every candidate's time at every point, a point being a rank count and a size. */
#ifndef COLLSIM_STUDY_STUDY_H
#define COLLSIM_STUDY_STUDY_H

#include "placement/placement.h"
#include "runner/job.h"

typedef struct {
    machine *machine;
    placement_options placement;
    GArray *ranks, *sizes; /* int64_t */
    variant variant;
    GStrv algorithms;   /* names and globs; NULL for the default search */
    GPtrArray *plugins; /* runner/plugin.h; may be NULL */
    bool exhaustive;

    /* How it runs. Only rows that are `timeout` or too big to check depend on these. */
    int jobs;
    double timeout;
    int64_t memory;
    bool verbose;
} study;

void study_clear(study *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study, study_clear)

/* Gets each point's rows (study/results.h) as soon as they are final. Points end in no fixed order. */
typedef bool point_handler(json_t *rows, void *user, GError **error);

/* Runs the given sizes on one rank count. A point's rows do not depend on which other points run. */
bool study_run(const study *s, int ranks, const int64_t *sizes, int count, point_handler *handle, void *user,
               GError **error);

/* One candidate on real data: its row, with the "finish_s" and "events" of runner/job.h. */
json_t *study_examine(const study *s, int ranks, int64_t bytes, const char *name, GError **error);

#endif
