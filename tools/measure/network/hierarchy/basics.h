/* Memory, order statistics and seeded chance, for a program that has no GLib. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_BASICS_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_BASICS_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Zeroed. The program ends if there is no memory. */
void *allocate(size_t count, size_t size);

static inline void free_pointee(void *variable) { free(*(void **)variable); }
#define AUTO_FREE __attribute__((cleanup(free_pointee)))

void sort_rising(double *values, int count);

/* The value that this share of them lies below. It sorts them. */
double quantile(double *values, int count, double share);

/* Gives one value, their median, to each run of values that lie within `relative` of it, or within `absolute`. */
void equalize(double *values, int count, double relative, double absolute);

int random_below(uint64_t *state, int limit);
void shuffle(uint64_t *state, int *items, int count);

#endif
