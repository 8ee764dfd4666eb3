/* h5bench's configurations: KEY=VALUE lines, or JSON with the same keys in a benchmark's "configuration". */
#ifndef COLLSIM_WORKLOAD_H5BENCH_H
#define COLLSIM_WORKLOAD_H5BENCH_H

#include "workload/sizes.h"

#include <glib.h>

/* Gives what h5bench would write at each timestep. A value that h5bench takes for something else than it says, as it
 * takes "500ms" for 500 s, is refused, unless the file is `stored` in a study that has already run. */
bool h5bench_read(const char *path, bool stored, workload *load, int64_t *mean, GError **error);

#endif
