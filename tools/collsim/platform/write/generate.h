/* Writes a platform from a few options. */
#ifndef COLLSIM_PLATFORM_WRITE_GENERATE_H
#define COLLSIM_PLATFORM_WRITE_GENERATE_H

#include "platform/write/blueprint.h"

#define GENERATED_KINDS "crossbar|backbone|cabinets|fattree|torus|dragonfly"

char *platform_generate(const char *kind, const blueprint *plan, GError **error);

#endif
