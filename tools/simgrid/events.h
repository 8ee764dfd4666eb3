/* A record of libcoll's sends, receives, reductions and copies in one call. */
#ifndef COLLSIM_SIMGRID_EVENTS_H
#define COLLSIM_SIMGRID_EVENTS_H

#include "measure/measurement.h"
#include "runtime/context.h"

/* Empties the detail's list, which events_observe then fills in the order of starting. */
void events_start(run_detail *detail, double clock_at_start);
void events_observe(const coll_event *event);

#endif
