/* Times that a given algorithm cannot beat in the simulation. They are 0 where the network is not modelled exactly. */
#ifndef COLLSIM_MODEL_BOUND_H
#define COLLSIM_MODEL_BOUND_H

#include "measure/trial.h"
#include "model/fabric.h"
#include "simgrid/builtins.h"

/* SimGrid rounds each event by up to its precision, so bounds leave a margin. */
double bound_with_margin(const fabric *net, double seconds);

/* The longest chain of steps, the busiest rank or the busiest link, whichever is worst. It counts from the last
 * arrival in one of the trial's draws. */
double bound_of_schedule(fabric *net, const schedule *s, const trial *t, int draw);

/* What sending so many messages costs the ranks; and the reverse, the most messages that fit in a time, or 0. */
double bound_of_messages(const fabric *net, int64_t messages);
int64_t bound_messages_within(const fabric *net, double seconds);

double bound_of_builtin(fabric *net, const builtin *which, call_shape call);

#endif
