/* Decides what the data can tell: where the ranges of sizes part, where sends become synchronous, and which figures
 * stay at their defaults. */
#ifndef COLLSIM_FIT_SELECTION_H
#define COLLSIM_FIT_SELECTION_H

#include "fit/least_squares.h"

typedef enum { SIZE_BY_DEFAULT, SIZE_AS_MEASURED, SIZE_FROM_PING_PONG, SIZE_FROM_COLLECTIVES } synchronous_source;

typedef struct {
    unknowns values;
    fit_data data; /* with the noise that was found */
    synchronous_source synchronous;
} selection;

selection select_model(const GArray *observations, const unknowns *start, bool synchronous_is_measured);

#endif
