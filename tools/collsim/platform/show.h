/* What `collsim platform show` prints. */
#ifndef COLLSIM_PLATFORM_SHOW_H
#define COLLSIM_PLATFORM_SHOW_H

#include "platform/machine.h"

#include <jansson.h>

/* The facts as JSON, and the same facts as text. */
json_t *machine_summary(const machine *m, GError **error);
char *summary_text(const json_t *summary);

json_t *machine_route(const machine *m, const char *from, const char *to, GError **error);
char *route_text(const json_t *route);

/* A picture for Graphviz. */
char *machine_dot(const machine *m, GError **error);

#endif
