/* One measured time, with what it takes to predict it in a few nanoseconds from any values of the unknowns. */
#ifndef COLLSIM_FIT_OBSERVATION_H
#define COLLSIM_FIT_OBSERVATION_H

#include "fit/unknowns.h"
#include "schedule/choice.h"

typedef enum { PING_PONG, STREAM, COLLECTIVE, REDUCTION, MEMORY_COPY, OBSERVATION_KINDS } observation_kind;

/* The part of a collective's time that grows with one price. */
typedef struct {
    cost_kind kind;
    locality where;
    double bytes;
    double crowd;  /* of a copy in a host: how many share the host's memory */
    double weight; /* multiplies the price */
} time_part;

/* What a collective's time is multiplied by, if sends of these bytes and more are synchronous and no shorter ones. */
typedef struct {
    double bytes, factor;
} synchronous_effect;

typedef struct {
    observation_kind kind;
    const char *series; /* interned */
    int64_t bytes;
    double seconds; /* of a stream: for each message of one pair */

    struct {
        locality where;
        int hosts[2];
        pair_path path;
        int sharers; /* pairs on that path */
        int window;
    } pair;

    struct {
        choice chosen;
        int ranks;
        double bias;     /* simulated time over that of the cost model; 0 until it is simulated */
        GArray *parts;   /* time_part; none until fit/replay.h has played it */
        GArray *effects; /* synchronous_effect, by rising size, up to INFINITY */
    } call;
} observation;

GArray *observations_new(void);

/* The price that a part's weight multiplies. */
double part_price(const unknowns *all, const time_part *part);
double synchronous_factor(const GArray *effects, double synchronous_above);

double predicted_time(const unknowns *all, const observation *seen);

/* The logarithm of predicted over measured. */
double observation_error(const unknowns *all, const observation *seen);

/* The sizes at which the observations depend on a curve, as doubles in rising order, with repeats. */
GArray *observed_sizes(const GArray *observations, curve_name name);

#endif
