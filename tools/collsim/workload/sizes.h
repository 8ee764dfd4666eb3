/* How many bytes each rank has in a gatherv or an aggregation. */
#ifndef COLLSIM_WORKLOAD_SIZES_H
#define COLLSIM_WORKLOAD_SIZES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { CONSTANT, NORMAL, LOGNORMAL, SPIKE, LISTED } size_law;

typedef struct {
    size_law law;
    double spread;   /* a deviation, a sigma, or a number of ranks */
    bool relative;   /* the deviation is a fraction of the mean */
    int grain;       /* drawn sizes are multiples of it */
    int64_t shared;  /* the part that all blobs have in common, and so the least size */
    int64_t *listed; /* by rank */
    int timesteps;   /* 0 without a workload file */
    double pause;
} workload;

/* The caller frees them with g_free. */
int64_t *sizes_draw(const workload *load, int ranks, int64_t mean, int64_t seed);

typedef struct {
    int64_t total, largest;
    double mean, deviation;
} size_summary;

size_summary sizes_summary(const workload *load, int ranks, int64_t mean, int64_t seed);
double sizes_requested_deviation(const workload *load, int ranks, int64_t mean);

#endif
