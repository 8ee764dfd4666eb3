/* Turns measurements into observations: decides where each pair ran, and skips what cannot be predicted. */
#ifndef COLLSIM_FIT_OBSERVE_H
#define COLLSIM_FIT_OBSERVE_H

#include "fit/observation.h"
#include "fit/request.h"

/* Their pairs have hosts, but no paths yet. Collectives come last. */
GArray *observe(const fit_request *request, GPtrArray *notes, GError **error);

/* Rank 0's host, and for BETWEEN_HOSTS the next in use or else in the platform. False if there is only one. */
bool usual_hosts(const fit_request *request, locality where, int hosts[2]);

/* Marks the curves that the observations depend on. */
void find_measured_curves(const GArray *observations, const placement *placed, bool measured[CURVES]);

#endif
