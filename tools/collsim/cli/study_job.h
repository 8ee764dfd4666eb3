/* What `collsim study -- LAUNCHER` does before it is a study like any other: it finds the job's hosts, measures the
 * machine unless it has a platform, and completes the options with both. docs/race.md is its manual. */
#ifndef COLLSIM_CLI_STUDY_JOB_H
#define COLLSIM_CLI_STUDY_JOB_H

#include "launch/scratch.h"
#include "race/race.h"
#include "study/options.h"

typedef struct {
    launcher launcher;
    real_job job;
    scratch *scratch;
    char *race_folder;
} study_job;

/* `mpi` and `dir`, the study's directory, may be NULL. The options then point into `j`. */
bool study_job_prepare(study_job *j, char *const *words, const char *mpi, const char *dir, study_options *options,
                       GError **error);
void study_job_clear(study_job *j);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study_job, study_job_clear)

/* For the study that those options gave. */
race *study_job_open_race(const study_job *j, const study *s, GError **error);

#endif
