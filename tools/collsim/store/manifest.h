/* study.json: all that decides a study's rows, apart from its points and limits. docs/studies.md lists its fields. */
#ifndef COLLSIM_STORE_MANIFEST_H
#define COLLSIM_STORE_MANIFEST_H

#include "study/options.h"

#define MANIFEST_NAME "study.json"
#define INPUTS_FOLDER "inputs"

/* Of a study that was read from these options. Fills `contents` with a GString for each of its "inputs". */
json_t *manifest_new(const study_options *options, const study *s, GPtrArray *contents, GError **error);

json_t *manifest_read(const char *dir, GError **error);

const char *manifest_id(const json_t *manifest);

/* Of a study on a real machine, the words that end its command: --mpi, -- and the launcher. Otherwise NULL. */
GStrv manifest_launch(const json_t *manifest);

/* NULL if it was made in that job, or if that is NULL by simulation. Otherwise as manifest_difference. */
char *manifest_other_job(const json_t *stored, const real_job *job);

typedef struct {
    const char *collsim_version, *simgrid_version;
    const char *platform_copy; /* its path in the study's directory */
} study_origin;

study_origin manifest_origin(const json_t *manifest);

/* NULL if both describe the same rows. Otherwise, what sets the stored one apart, as in "another --platform". */
char *manifest_difference(const json_t *stored, const json_t *wanted);

/* The same, between the programs that made it and these. */
char *manifest_other_build(const json_t *stored);

/* Writes those of the copies that are missing, from the contents of an equal manifest. */
bool manifest_write_inputs(const json_t *manifest, const char *dir, const GPtrArray *contents, GError **error);

/* The options of `collsim study` that describe it, on the copies in `dir`: all but the points and the limits. */
GStrv manifest_arguments(const json_t *manifest, const char *dir);

/* Whether "np" or "sizes" is given as an option. If not, an input file decides it. */
bool manifest_takes(const json_t *manifest, const char *option);

/* Rebuilds the study from `dir`, for one point and with the default limits but for memory. */
bool manifest_study(const json_t *manifest, const char *dir, int ranks, int64_t bytes, int64_t memory, study *s,
                    GError **error);

#endif
