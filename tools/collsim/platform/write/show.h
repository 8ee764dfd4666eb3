/* What `collsim platform show` prints. */
#ifndef COLLSIM_PLATFORM_WRITE_SHOW_H
#define COLLSIM_PLATFORM_WRITE_SHOW_H

#include "platform/derive/summary.h"

/* The facts of platform/derive/summary.h as text. */
char *summary_text(const json_t *summary);
char *route_text(const json_t *route);

/* Parts of the first: an indented line for each zone, and the "bandwidth" or "latency" of a link or a level. */
char *summary_zones(const json_t *summary);
char *summary_figure(const json_t *wire, const char *key);
char *summary_span(const json_t *level, const char *key);

/* A picture for Graphviz. */
char *machine_dot(const machine *m, GError **error);

#endif
