#include "fit/unknowns.h"

#include <math.h>

/* A platform's latency and overheads are judged by short messages, and its rates by long ones. */
static const double SHORT_BYTES = 8, LONG_BYTES = 1 << 30;

/* Logarithms are fitted, so nothing may start at zero. */
static const double LEAST_OVERHEAD_S = 1e-9, LEAST_FACTOR = 1e-3;

/* A delay is taken to be slight: this many times quicker than the links. */
static const double DELAY_OVER_RATE = 10;

/* The steps of a delay are centred on the powers of two from 8 bytes on, and on the sizes midway between them. */
static const double FIRST_DELAY_POWER = 3, DELAY_STEPS_IN_A_DOUBLING = 2;

static double default_arithmetic(const machine_costs *defaults, double bytes)
{
    return bytes / costs_of_reduction(defaults, bytes);
}

double unknown_default(const unknowns *all, unknown_id id)
{
    if (id.kind == COST_ARITHMETIC)
        return default_arithmetic(all->defaults, 2 * fmax(1, all->curves[id.curve].at[id.range].above));
    message_price of_short = costs_of_message(all->defaults, SHORT_BYTES, (locality)id.curve);
    message_price of_long = costs_of_message(all->defaults, LONG_BYTES, (locality)id.curve);
    switch (id.kind) {
    case COST_SEND:
        return fmax(LEAST_OVERHEAD_S, of_short.send);
    case COST_RECEIVE:
        return fmax(LEAST_OVERHEAD_S, of_short.receive);
    case COST_LATENCY:
        return fmax(LEAST_FACTOR, of_short.latency_factor);
    case COST_DELAY:
        return DELAY_OVER_RATE * all->usual_path[id.curve].rate;
    case COST_RATE:
        return of_long.bandwidth_factor;
    default:
        return of_long.bandwidth_factor * costs_memory_bandwidth(all->defaults, all->usual_path[WITHIN_HOST].rate);
    }
}

/* A range starts wherever the default rate changes. */
static void start_arithmetic(curve *arithmetic, const machine_costs *defaults)
{
    arithmetic->count = 1;
    for (int power = 1; ldexp(1, power) < LONG_BYTES && arithmetic->count < MOST_RANGES; power++) {
        double bytes = ldexp(1, power);
        if (default_arithmetic(defaults, bytes) != default_arithmetic(defaults, 2 * bytes))
            arithmetic->at[arithmetic->count++].above = bytes;
    }
}

unknowns unknowns_start(const machine_costs *defaults, const pair_path usual_path[LOCALITIES],
                        const bool measured[CURVES])
{
    unknowns all = {.defaults = defaults, .synchronous_above = defaults->detached_below - 1};
    for (int where = 0; where < LOCALITIES; where++) {
        all.usual_path[where] = usual_path[where];
        all.curves[where].count = measured[where];
    }
    if (measured[ARITHMETIC_CURVE])
        start_arithmetic(&all.curves[ARITHMETIC_CURVE], defaults);
    unknown_id list[MOST_UNKNOWNS];
    int count = unknowns_list(&all, list);
    for (int i = 0; i < count; i++)
        unknown_at(&all, list[i])->value = unknown_default(&all, list[i]);
    return all;
}

int unknowns_list(const unknowns *all, unknown_id list[MOST_UNKNOWNS])
{
    int count = 0;
    for (curve_name name = NETWORK_CURVE; name <= HOST_CURVE; name++) {
        if (all->curves[name].count == 0)
            continue;
        list[count++] = (unknown_id){COST_SEND, name, 0};
        list[count++] = (unknown_id){COST_RECEIVE, name, 0};
        for (cost_kind kind = COST_LATENCY; kind <= COST_RATE; kind++)
            for (int range = 0; range < all->curves[name].count; range++)
                if (kind != COST_DELAY || all->curves[name].has_delay)
                    list[count++] = (unknown_id){kind, name, range};
        if (name == HOST_CURVE)
            list[count++] = (unknown_id){COST_MEMORY, name, 0};
    }
    for (int range = 0; range < all->curves[ARITHMETIC_CURVE].count; range++)
        list[count++] = (unknown_id){COST_ARITHMETIC, ARITHMETIC_CURVE, range};
    return count;
}

unknown *unknown_at(unknowns *all, unknown_id id)
{
    switch (id.kind) {
    case COST_SEND:
        return &all->send[id.curve];
    case COST_RECEIVE:
        return &all->receive[id.curve];
    case COST_LATENCY:
        return &all->curves[id.curve].at[id.range].latency;
    case COST_DELAY:
        return &all->curves[id.curve].at[id.range].delay;
    case COST_MEMORY:
        return &all->memory;
    default:
        return &all->curves[id.curve].at[id.range].rate;
    }
}

double unknown_value(const unknowns *all, unknown_id id) { return unknown_at((unknowns *)all, id)->value; }

const size_range *range_for(const curve *of, double bytes)
{
    int range = 0;
    while (range + 1 < of->count && bytes > of->at[range + 1].above)
        range++;
    return &of->at[range];
}

static double delay_step_size(double step) { return exp2(FIRST_DELAY_POWER + step / DELAY_STEPS_IN_A_DOUBLING); }

double delay_step_above(int step) { return floor(delay_step_size(step - 0.5)); }

double latency_factor_at(const unknowns *all, locality where, double bytes)
{
    const size_range *range = range_for(&all->curves[where], bytes);
    if (!all->curves[where].has_delay)
        return range->latency.value;
    double step = round((log2(fmax(1, bytes)) - FIRST_DELAY_POWER) * DELAY_STEPS_IN_A_DOUBLING);
    double delay_s = delay_step_size(CLAMP(step, 0, DELAY_STEPS - 1)) / range->delay.value;
    return range->latency.value + delay_s / all->usual_path[where].latency;
}

double nominal_memory_rate(const unknowns *all)
{
    return all->memory.value / range_for(&all->curves[HOST_CURVE], INFINITY)->rate.value;
}

double one_way_time(const unknowns *all, locality where, const pair_path *path, double bytes)
{
    const size_range *range = range_for(&all->curves[where], bytes);
    double rate = where == WITHIN_HOST ? fmin(path->rate, nominal_memory_rate(all)) : path->rate;
    return all->send[where].value + path->latency * latency_factor_at(all, where, bytes) +
           (bytes + ENVELOPE_BYTES) / (rate * range->rate.value) + all->receive[where].value;
}
