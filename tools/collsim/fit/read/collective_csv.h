/* A CSV of collective times, with the columns collective, ranks, bytes, algorithm and time_s. */
#ifndef COLLSIM_FIT_READ_COLLECTIVE_CSV_H
#define COLLSIM_FIT_READ_COLLECTIVE_CSV_H

#include "fit/read/measurements.h"

#include <stdbool.h>

bool collective_csv_read(measurements *all, const char *path, const char *text, GError **error);

#endif
