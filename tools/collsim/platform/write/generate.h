/* Writes a platform from a few options. */
#ifndef COLLSIM_PLATFORM_WRITE_GENERATE_H
#define COLLSIM_PLATFORM_WRITE_GENERATE_H

#include <glib.h>

/* As typed. NULL takes the default. */
typedef struct {
    char *hosts, *shape, *taper, *cores, *prefix, *speed;
    char *bandwidth, *latency, *backbone_bandwidth, *backbone_latency, *loopback_bandwidth, *loopback_latency,
        *overhead;
} blueprint;

void blueprint_add_options(GOptionContext *context, blueprint *plan);
void blueprint_clear(blueprint *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(blueprint, blueprint_clear)

/* The kind is crossbar, backbone, cabinets, fattree, torus or dragonfly. */
char *platform_generate(const char *kind, const blueprint *plan, GError **error);

#endif
