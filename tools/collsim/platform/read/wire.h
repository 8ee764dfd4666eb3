/* What a message meets on one link, or on several in a row. */
#ifndef COLLSIM_PLATFORM_READ_WIRE_H
#define COLLSIM_PLATFORM_READ_WIRE_H

/* In seconds and bytes per second, before the model's factors. */
typedef struct {
    double latency, bandwidth;
} wire;

#endif
