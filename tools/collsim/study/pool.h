/* Runs jobs on stations, a few at a time and within a memory limit. Whatever ends a job becomes its outcome. */
#ifndef COLLSIM_STUDY_POOL_H
#define COLLSIM_STUDY_POOL_H

#include "runner/station.h"

#include <glib.h>

typedef struct pool pool;
typedef void outcome_handler(json_t *outcome, void *user);

pool *pool_new(const station_plan *plan, int jobs, int64_t memory);
void pool_free(pool *p);

/* Jobs of higher priority start first. Handlers run inside pool_wait, and may submit more. */
void pool_submit(pool *p, const job *j, int64_t priority, outcome_handler *handle, void *user);

/* The same, but a built-in starts with its communicators already built. That can change how ties are broken. */
void pool_submit_sharing(pool *p, const job *j, int64_t priority, outcome_handler *handle, void *user);

bool pool_busy(const pool *p);

/* Starts what can start, and waits until something ends. False if nothing at all can be simulated. */
bool pool_wait(pool *p, GError **error);

#endif
