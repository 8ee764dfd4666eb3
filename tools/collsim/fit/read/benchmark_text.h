/* The text that osu_latency, osu_bw, osu_mbw_mr and IMB's PingPong print, with whatever a job logged round it. */
#ifndef COLLSIM_FIT_READ_BENCHMARK_TEXT_H
#define COLLSIM_FIT_READ_BENCHMARK_TEXT_H

#include "fit/read/measurements.h"

#include <stdbool.h>

/* Whether it has the title of any OSU or IMB benchmark. */
bool benchmark_text_recognises(const char *text);

bool benchmark_text_read(measurements *all, const char *path, const char *text, GError **error);

#endif
