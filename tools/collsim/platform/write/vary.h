/* A copy of a platform with one figure changed. docs/what-if.md says what each figure covers. */
#ifndef COLLSIM_PLATFORM_WRITE_VARY_H
#define COLLSIM_PLATFORM_WRITE_VARY_H

#include "platform/read/machine.h"
#include "simgrid/costs.h"

#include <math.h>

typedef struct {
    const char *links; /* which, or NULL for all */
    machine_model model;
    bool is_factor; /* the value multiplies the platform's own */
    double value;
    double least, most; /* of the values that it has replaced; start them at INFINITY and 0 */
} figure_change;

/* What takes the place of `old`. */
static inline double figure_changed(figure_change *change, double old)
{
    change->least = fmin(change->least, old);
    change->most = fmax(change->most, old);
    return change->is_factor ? old * change->value : change->value;
}

/* As short as it can be, and exact to 15 digits. */
#define FIGURE_FORMAT "%.15g"

typedef bool figure_editor(machine *draft, figure_change *change, GError **error);

figure_editor vary_bandwidth, vary_latency, vary_loopback_bandwidth, vary_loopback_latency;
figure_editor vary_overhead, vary_local_overhead, vary_reduce_rate, vary_memory_rate, vary_eager_limit;

machine *machine_varied(const machine *m, figure_editor *edit, figure_change *change, GError **error);

#endif
