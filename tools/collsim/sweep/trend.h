/* How one point's answer moves along an axis. */
#ifndef COLLSIM_SWEEP_TREND_H
#define COLLSIM_SWEEP_TREND_H

#include "sweep/time_cache.h"

/* A winner is replaced only by one that it loses to by more than this. */
static const double WORTH_A_CHANGE = 1.02;

typedef struct {
    double value;    /* or AS_GIVEN */
    double position; /* on the axis */
    char *label, *folder;
    result_list *rows; /* sorted */
} sweep_step;

typedef struct {
    sweep_step at[MOST_VALUES + 1]; /* by position */
    int count, as_given;
} sweep_steps;

/* Names belong to the steps' rows. */
typedef struct {
    const char *winner; /* NULL if there is none */
    double time_s;
    double kept_s; /* of the winner as given; INFINITY if it has no time here */

    /* Walking away from the figure as given: the candidate that gives way to this step's winner, or NULL. */
    const char *replaces;
    double replaced_s;
    double change_at; /* the value from which it does; NAN if that was not found */
} trend_step;

typedef struct {
    sweep_point point;
    trend_step at[MOST_VALUES + 1];
} trend;

/* Times every step's winner at every other step, and then narrows down where each takes over. */
bool trend_find(time_cache *t, const sweep_steps *steps, sweep_point point, trend *found, GError **error);

#endif
