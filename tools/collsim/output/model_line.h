/* Names the machine model under a table or in a report. */
#ifndef COLLSIM_OUTPUT_MODEL_LINE_H
#define COLLSIM_OUTPUT_MODEL_LINE_H

#include "simgrid/costs.h"

#include <stdio.h>

/* The model, and each figure that it assumed because the platform gives none. */
char *model_line(const machine_costs *costs);

/* The same, after an empty line. */
void print_model_line(const machine_costs *costs, FILE *out);

#endif
