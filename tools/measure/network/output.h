/* Rank 0's progress and result. It may share no file system with the user, so all goes through its standard streams.
 *
 * By hand, standard output is the result and progress goes to standard error. For collsim, each line of standard output
 * is a short object, which survives a launcher that labels or cuts lines: {"step": TEXT}, {"part": TEXT}, {"end":
 * true}. */
#ifndef COLLSIM_MEASURE_NETWORK_OUTPUT_H
#define COLLSIM_MEASURE_NETWORK_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    bool in_lines;
    const char *step;
    double start, last_line;
} output;

void output_step(output *out, const char *step);

/* Repeats the step if nothing was said for a while, so that a long step is not taken for a hang. */
void output_stay_alive(output *out);

bool output_result(const output *out, const json_t *result);

#endif
