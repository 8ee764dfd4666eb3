/* Seeded random numbers, the same on every machine. */
#ifndef COLLSIM_SUPPORT_DICE_H
#define COLLSIM_SUPPORT_DICE_H

#include <glib.h>
#include <math.h>
#include <stdint.h>

static inline GRand *dice_new(int64_t seed)
{
    return g_rand_new_with_seed_array((guint32[]){(guint32)seed, (guint32)((uint64_t)seed >> 32)}, 2);
}

/* With a mean of 1. */
static inline double dice_exponential(GRand *dice) { return -log(1 - g_rand_double(dice)); }

/* With a mean of 0 and a deviation of 1, by Box and Muller's transform. */
static inline double dice_normal(GRand *dice)
{
    double radius = sqrt(2 * dice_exponential(dice));
    return radius * cos(2 * G_PI * g_rand_double(dice));
}

#endif
