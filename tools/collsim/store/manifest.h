/* study.json: all that decides a study's rows, apart from its points and limits. docs/studies.md lists its fields. */
#ifndef COLLSIM_STORE_MANIFEST_H
#define COLLSIM_STORE_MANIFEST_H

#include "study/options.h"

#define MANIFEST_NAME "study.json"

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

/* Whether "np" or "sizes" is given as an option. If not, an input file decides it. */
bool manifest_takes(const json_t *manifest, const char *option);

#endif
