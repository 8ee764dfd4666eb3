/* From study.json back to the command line, and so to the study. */
#ifndef COLLSIM_STORE_REBUILD_H
#define COLLSIM_STORE_REBUILD_H

#include "study/options.h"

/* The options of `collsim study` that describe it, on the copies in `dir`: all but the points and the limits. */
GStrv manifest_arguments(const json_t *manifest, const char *dir);

/* Rebuilds the study from `dir`, for one point and with the default limits but for memory. */
bool manifest_study(const json_t *manifest, const char *dir, int ranks, int64_t bytes, int64_t memory, study *s,
                    GError **error);

#endif
