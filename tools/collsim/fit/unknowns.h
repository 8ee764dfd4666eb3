/* The figures that a fit looks for, and the prices that follow from them. */
#ifndef COLLSIM_FIT_UNKNOWNS_H
#define COLLSIM_FIT_UNKNOWNS_H

#include "fit/summary.h"

enum { MOST_RANGES = 8, LOCALITIES = 2 };

typedef struct {
    double value;
    bool pinned;        /* the optimiser leaves it alone */
    double uncertainty; /* the standard error of its logarithm, from the latest solution */
} unknown;

/* For messages, latency and rate are factors on those of the links, and the delay is in bytes a second on the usual
 * path. Arithmetic has only a rate, in bytes a second. */
typedef struct {
    double above; /* 0 for the first range, which also holds 0 bytes */
    unknown latency, delay, rate;
} size_range;

/* The first two are numbered as the localities are. */
typedef enum { NETWORK_CURVE = BETWEEN_HOSTS, HOST_CURVE = WITHIN_HOST, ARITHMETIC_CURVE, CURVES } curve_name;

/* It has no ranges if nothing was measured that depends on it. */
typedef struct {
    int count;
    bool has_delay; /* only a ping-pong and a stream together can tell it from the rate */
    size_range at[MOST_RANGES];
} curve;

/* The way between two ranks, by the platform's own figures. */
typedef struct {
    double latency;
    double rate;        /* of one message alone */
    double shared_rate; /* of all messages on it together; INFINITY if they do not share */
} pair_path;

typedef struct {
    const machine_costs *defaults; /* the platform's, before the fit */
    pair_path usual_path[LOCALITIES];
    curve curves[CURVES];
    unknown send[LOCALITIES], receive[LOCALITIES];
    unknown memory; /* the rate for the longest copies; shorter ones scale with the host's curve */
    double synchronous_above;
} unknowns;

/* Which unknown is meant. */
typedef struct {
    cost_kind kind;
    curve_name curve;
    int range;
} unknown_id;

/* Three for each range, a send and a receive for each locality, and the memory. */
enum { MOST_UNKNOWNS = 3 * CURVES * MOST_RANGES + 2 * LOCALITIES + 1 };

/* Each is at its default, with one range for messages. */
unknowns unknowns_start(const machine_costs *defaults, const pair_path usual_path[LOCALITIES],
                        const bool measured[CURVES]);

/* Those of the measured curves, pinned or not, in the order in which they are printed. Gives their number. */
int unknowns_list(const unknowns *all, unknown_id list[MOST_UNKNOWNS]);
unknown *unknown_at(unknowns *all, unknown_id id);
double unknown_value(const unknowns *all, unknown_id id);

/* What the platform or the model said before the fit. */
double unknown_default(const unknowns *all, unknown_id id);

const size_range *range_for(const curve *of, double bytes);

/* SimGrid has no latency that grows with the size, so a delay is a flight of steps in the factor on latency. Step 0
 * starts at 0 bytes; this gives the size above which a later one starts. */
enum { DELAY_STEPS = 56 };
double delay_step_above(int step);
double latency_factor_at(const unknowns *all, locality where, double bytes);

/* The value of collsim/memory-rate, which the factors of the host's curve multiply. */
double nominal_memory_rate(const unknowns *all);

/* From the start of a send to the end of its receive. */
double one_way_time(const unknowns *all, locality where, const pair_path *path, double bytes);

#endif
