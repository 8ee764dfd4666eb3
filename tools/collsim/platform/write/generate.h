/* Writes a platform from a few options. */
#ifndef COLLSIM_PLATFORM_WRITE_GENERATE_H
#define COLLSIM_PLATFORM_WRITE_GENERATE_H

#include "platform/write/options.h"

#define GENERATED_KINDS "crossbar|backbone|cabinets|fattree|torus|dragonfly"

char *platform_generate(const char *kind, const platform_options *options, GError **error);

#endif
