/* A study: every candidate's time at every point, a point being a rank count and a size. */
#ifndef COLLSIM_STUDY_STUDY_H
#define COLLSIM_STUDY_STUDY_H

#include "backend/backend.h"
#include "study/variant.h"
#include "workload/arrival.h"

typedef struct {
    machine *machine;
    machine_costs *costs; /* its model, and what that charges */
    placement_options placement;
    GArray *ranks, *sizes; /* int64_t */
    variant variant;
    arrival arrival;
    GStrv algorithms;   /* names and globs; NULL for the default search */
    GPtrArray *plugins; /* measure/plugin.h; may be NULL */
    bool exhaustive;
    bool plays_named; /* the player times libcoll's named schedules too, though still to their end */
    bool without_builtins;
    bool on_machine; /* its times are a real machine's */
    backend_opener *open_backend;
    struct race *race; /* race/race.h; not its own, and only while it runs on a machine */

    /* How it runs. Only rows that are `timeout` or too big to check depend on these. */
    int jobs;
    double timeout;
    int64_t memory;
    bool verbose;
} study;

void study_clear(study *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study, study_clear)

#endif
