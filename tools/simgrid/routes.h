/* The routes of the platform that this process has loaded. */
#ifndef COLLSIM_SIMGRID_ROUTES_H
#define COLLSIM_SIMGRID_ROUTES_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* the same pointer for the same link */
    double latency, bandwidth;
    bool is_shared; /* not a FATPIPE */
} simgrid_hop;

/* Appends the route's links to `hops`, and gives its latency, which in a Vivaldi zone is more than theirs. SimGrid
 * aborts, crashes or loops if there is no route. */
double simgrid_append_route(const char *from, const char *to, GArray *hops);

#endif
