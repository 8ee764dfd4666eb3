/* Scoped memory, order statistics and seeded random numbers, for a program that has no GLib. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_BASICS_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_BASICS_H

#include "base/memory.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static inline void free_pointee(void *variable) { free(*(void **)variable); }
#define AUTO_FREE __attribute__((cleanup(free_pointee)))

void sort_rising(double *values, int count);

/* The value that this share of them lies below. It sorts them. */
double quantile(double *values, int count, double share);

/* Gives one value, their median, to each run of values that lie within `relative` of it, or within `absolute`. */
void equalize(double *values, int count, double relative, double absolute);

void shuffle(uint64_t *state, int *items, int count);

#endif
