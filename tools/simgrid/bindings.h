/* The parts of SimGrid's public C++ interface that its C interface lacks. */
#ifndef COLLSIM_SIMGRID_BINDINGS_H
#define COLLSIM_SIMGRID_BINDINGS_H

#include <simgrid/forward.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* SimGrid's own objects, which C only passes on. */
typedef struct kernel_actor kernel_actor;
typedef struct kernel_action kernel_action; /* a flow, a computation or a sleep */

kernel_actor *simgrid_kernel_actor(void); /* of the running actor */

double simgrid_action_bound(const kernel_action *action);
void simgrid_action_set_bandwidth_factor(kernel_action *action, double factor);

/* For a flow inside this host, before it starts. Other actions, and flows without latency, are left as they are. */
void simgrid_action_set_latency_factor(kernel_action *action, const_sg_host_t host, double factor);

/* From now on SMPI charges nothing for smpi/os, smpi/ois and smpi/or. */
void simgrid_waive_overheads(void);

/* Calls `handler` when no actor can go on, before SimGrid kills them. */
void simgrid_on_deadlock(void (*handler)(void *user), void *user);

/* Once the platform is loaded, calls `handler` for each innermost zone with one of its hosts, and its links in the
 * order in which they were made. */
typedef void zone_links_handler(const_sg_host_t host, sg_link_t *links, size_t count);
void simgrid_on_zone_links(zone_links_handler *handler);

/* A number with an optional unit of time. NaN if it is none. */
double simgrid_parse_seconds(const char *text);

/* Calls `visit` for each link of the route, in order. Gives its latency. */
typedef void link_visitor(const_sg_link_t link, void *user);
double simgrid_visit_route(const_sg_host_t from, const_sg_host_t to, link_visitor *visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
