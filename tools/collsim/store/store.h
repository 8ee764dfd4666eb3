/* A study directory: what was studied, copies of its input files, and each finished point. See docs/studies.md. */
#ifndef COLLSIM_STORE_STORE_H
#define COLLSIM_STORE_STORE_H

#include "study/options.h"
#include "study/results.h"

#define RACES_FOLDER "collsim-races"

typedef struct store store;

/* An existing study with at least one point, from the directory alone. It writes nothing. */
store *store_open(const char *dir, GError **error);

/* Starts the study that the options describe, or continues it. Refuses a directory that holds another. */
store *store_begin(const char *dir, const study_options *options, GError **error);

/* Before a job spends time on measuring: refuses a directory whose study was not made in that job. If it has a study,
 * gives the path of its platform. */
bool store_check_job(const char *dir, const real_job *job, char **platform, GError **error);

/* Lets a study on a real machine run. The race outlives its use. */
void store_use_race(store *st, struct race *race);

void store_free(store *st);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store, store_free)

/* After store_open, its ranks and sizes are those of the stored points, ascending; not every pair need be stored. */
const study *store_study(const store *st);

/* A new list: the sorted rows of every stored point. */
result_list *store_rows(const store *st);

/* One point's rows, which the store owns; NULL if it has none. */
const result_list *store_point(const store *st, int ranks, int64_t bytes);

/* Runs and records those of the points that it lacks. Refuses if another build of collsim made it. */
bool store_complete(store *st, int ranks, const int64_t *sizes, int count, GError **error);

/* Whether a point is absent, or has rows that were killed or that stopped short of the timeout or this memory. */
bool store_lacks(const store *st, int ranks, int64_t bytes, int64_t memory);

/* Reads the points again, for those that other processes have added. */
bool store_refresh(store *st, GError **error);

const char *store_dir(const store *st);
const json_t *store_manifest(const store *st); /* store/manifest.h */

#endif
