/* Reads a file of measurements, whose format is told from its content. */
#ifndef COLLSIM_FIT_READ_READ_H
#define COLLSIM_FIT_READ_READ_H

#include "fit/read/measurements.h"

#include <stdbool.h>

/* Adds what the file has. A file that adds nothing is refused. */
bool measurements_read(measurements *all, const char *path, GError **error);

#endif
