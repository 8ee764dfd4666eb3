/* Facts about a machine, for `collsim platform show` and reports. */
#ifndef COLLSIM_PLATFORM_DERIVE_SUMMARY_H
#define COLLSIM_PLATFORM_DERIVE_SUMMARY_H

#include "platform/read/machine.h"

#include <jansson.h>

json_t *machine_summary(const machine *m, GError **error);
/* The links between two hosts. */
json_t *machine_route(const machine *m, const char *from, const char *to, GError **error);

#endif
