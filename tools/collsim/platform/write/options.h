/* The options that `platform generate` and `platform import` share. */
#ifndef COLLSIM_PLATFORM_WRITE_OPTIONS_H
#define COLLSIM_PLATFORM_WRITE_OPTIONS_H

#include "support/quantity.h"

/* As typed. NULL takes the default. */
typedef struct {
    char *hosts, *shape, *prefix; /* only for `generate` */
    char *taper, *cores, *speed, *overhead;
    char *bandwidth, *latency, *backbone_bandwidth, *backbone_latency, *loopback_bandwidth, *loopback_latency;
} platform_options;

void platform_options_add_shape(GOptionContext *context, platform_options *options);
void platform_options_add_hardware(GOptionContext *context, platform_options *options);
void platform_options_clear(platform_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(platform_options, platform_options_clear)

/* The hardware options, checked, with their defaults. */
typedef struct {
    int taper, cores;
    quantity speed, overhead;
    quantity bandwidth, latency, loopback_bandwidth, loopback_latency;
    quantity backbone_bandwidth; /* zero unless it was given */
    quantity backbone_latency;
} hardware;

bool platform_options_hardware(const platform_options *options, hardware *read, GError **error);

/* Reads a number from 1 to MOST_HOSTS. If the text is NULL, *count stays as it is. */
bool parse_count_option(const char *option, const char *text, int *count, GError **error);

#endif
