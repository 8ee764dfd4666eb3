/* What a machine charges beside its links. The simulation, the cost model and the bounds all take their prices from
 * here. docs/model.md gives the rules and the sources of the defaults. */
#ifndef COLLSIM_SIMGRID_COSTS_H
#define COLLSIM_SIMGRID_COSTS_H

#include "estimate/locality.h"

#include <stdbool.h>

typedef enum {
    MODEL_DEFAULT, /* adds what a platform leaves unsaid */
    MODEL_STOCK    /* smpirun's own times */
} machine_model;

const char *model_name(machine_model model);
bool model_from_name(const char *name, machine_model *model);

enum { ENVELOPE_BYTES = 16 }; /* SMPI adds them to every message */
enum { MOST_PIECES = 128 };

/* For sizes above `above`, up to the next piece, the value is base + per_byte * size. */
typedef struct {
    double above, base, per_byte;
} size_piece;

/* Pieces in rising order. There are none if the platform says nothing. */
typedef struct {
    int count;
    size_piece at[MOST_PIECES];
} by_size;

/* Reads SimGrid's `ABOVE:BASE[:PER_BYTE];...`, or one number for all sizes. Past MOST_PIECES, the rest is dropped. */
void by_size_parse(const char *text, by_size *table);

/* The platform's own figures, under their keys. The functions below fill in the model's defaults. */
typedef struct {
    machine_model model;
    by_size latency_factor;         /* smpi/lat-factor */
    by_size bandwidth_factor;       /* smpi/bw-factor */
    double eager_below;             /* smpi/async-small-thresh */
    double detached_below;          /* smpi/send-is-detached-thresh */
    by_size send;                   /* smpi/ois */
    by_size blocking_send;          /* smpi/os */
    by_size receive;                /* smpi/or */
    by_size local_send;             /* collsim/local-send */
    by_size local_receive;          /* collsim/local-receive */
    by_size local_latency_factor;   /* collsim/local-lat-factor */
    by_size local_bandwidth_factor; /* collsim/local-bw-factor */
    double memory_rate;             /* collsim/memory-rate, or 0 */
    by_size reduce_rate;            /* collsim/reduce-rate */
} machine_costs;

typedef struct {
    double send, blocking_send, receive;     /* seconds of the ranks' own time */
    double latency_factor, bandwidth_factor; /* multiply the figures of its links */
    bool eager;                              /* it travels before its receive is posted */
    bool detached;                           /* its send ends at once */
} message_price;

/* The default model's figures. The first is what a send or a receive costs its rank. */
static const double DEFAULT_OVERHEAD_S[] = {[BETWEEN_HOSTS] = 150e-9, [WITHIN_HOST] = 50e-9};

/* Rates are in bytes a second. */
static const double DEFAULT_MEMORY_RATE = 100e9;
static const double DEFAULT_REDUCE_RATE_IN_CACHE = 10e9, DEFAULT_REDUCE_RATE_OUT_OF_CACHE = 5e9;
enum { DEFAULT_CACHE_BYTES = 16 << 20 };

message_price costs_of_message(const machine_costs *costs, double bytes, locality where);

/* The seconds that an operator takes on `bytes` of one operand. */
double costs_of_reduction(const machine_costs *costs, double bytes);

/* The bandwidth that all copies inside a host share, given the bandwidth of its loopback. Default model only. */
double costs_memory_bandwidth(const machine_costs *costs, double loopback);

/* The sizes at which a message's price may step down. The cheapest message has one of them. Gives their number. */
enum { MOST_PRICE_STEPS = 9 * MOST_PIECES + 2 };
int costs_price_steps(const machine_costs *costs, double sizes[MOST_PRICE_STEPS]);

#endif
