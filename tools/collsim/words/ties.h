/* When two times count as the same, and how one is told against another. */
#ifndef COLLSIM_WORDS_TIES_H
#define COLLSIM_WORDS_TIES_H

#include "study/results.h"

#include <math.h>
#include <stdbool.h>

/* In simulation, what would be shown as 1.00x. A real machine varies more; `tune` asks as much of a rule. */
static inline double tie_margin(bool on_machine) { return on_machine ? 0.05 : 0.005; }

static inline bool times_tie(double a, double b, bool on_machine)
{
    return fmax(a, b) <= fmin(a, b) * (1 + tie_margin(on_machine));
}

/* A row that has a time, against the winner: "best", "tie", or a ratio that ends in `times_sign`. If the winner is NULL
 * or took no time, it is the row's own time. */
char *against_winner(const result *row, const result *winner, bool on_machine, const char *times_sign);

#endif
