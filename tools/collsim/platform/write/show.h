/* What `collsim platform show` prints. */
#ifndef COLLSIM_PLATFORM_WRITE_SHOW_H
#define COLLSIM_PLATFORM_WRITE_SHOW_H

#include "platform/derive/summary.h"

/* The facts of platform/derive/summary.h as text. */
char *summary_text(const json_t *summary);
char *route_text(const json_t *route);

/* A picture for Graphviz. */
char *machine_dot(const machine *m, GError **error);

#endif
