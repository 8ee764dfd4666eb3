/* A sweep's answer, as sweep.json has it and as the terminal shows it. */
#ifndef COLLSIM_SWEEP_SUMMARY_H
#define COLLSIM_SWEEP_SUMMARY_H

#include "output/formats.h"
#include "sweep/trend.h"

/* `trends` is an array of trend. */
json_t *sweep_summary(const variation *v, const sweep_steps *steps, const GArray *trends);

void print_sweep(const json_t *summary, output_format format, FILE *out);

#endif
