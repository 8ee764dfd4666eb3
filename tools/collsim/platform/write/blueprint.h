/* The options that `platform generate` and `platform import` share. */
#ifndef COLLSIM_PLATFORM_WRITE_BLUEPRINT_H
#define COLLSIM_PLATFORM_WRITE_BLUEPRINT_H

#include "support/quantity.h"

/* As typed. NULL takes the default. */
typedef struct {
    char *hosts, *shape, *prefix; /* only for `generate` */
    char *taper, *cores, *speed, *overhead;
    char *bandwidth, *latency, *backbone_bandwidth, *backbone_latency, *loopback_bandwidth, *loopback_latency;
} blueprint;

void blueprint_add_shape_options(GOptionContext *context, blueprint *plan);
void blueprint_add_hardware_options(GOptionContext *context, blueprint *plan);
void blueprint_clear(blueprint *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(blueprint, blueprint_clear)

/* The hardware options, checked, with their defaults. */
typedef struct {
    int taper, cores;
    quantity speed, overhead;
    quantity bandwidth, latency, loopback_bandwidth, loopback_latency;
    quantity backbone_bandwidth; /* zero unless it was given */
    quantity backbone_latency;
} hardware;

bool blueprint_read_hardware(const blueprint *plan, hardware *read, GError **error);

/* Reads a number from 1 to MOST_HOSTS. If the text is NULL, *count stays as it is. */
bool blueprint_read_count(const char *option, const char *text, int *count, GError **error);

#endif
