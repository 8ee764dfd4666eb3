/* Splits a schedule's time into the parts that grow with each price, by playing it with one price raised at a time. */
#ifndef COLLSIM_FIT_TIME_PARTS_H
#define COLLSIM_FIT_TIME_PARTS_H

#include "fit/observation.h"
#include "model/estimate.h"

/* Appends time_part, whose weights are seconds that add up to about `base_s`, and synchronous_effect. `base_s` is the
 * schedule's estimate as the fabric is. Its costs must be ones that a fit has set. */
void split_time(fabric *net, const schedule *steps, double base_s, GArray *parts, GArray *effects);

#endif
