#include "fit/observation.h"

#include "fit/statistics.h"

#include <math.h>

enum { STREAM_REPLY_BYTES = 4, LONGEST_WINDOW = 256 };

static void observation_clear(void *item)
{
    observation *seen = item;
    g_clear_pointer(&seen->call.parts, g_array_unref);
    g_clear_pointer(&seen->call.effects, g_array_unref);
}

GArray *observations_new(void)
{
    GArray *observations = g_array_new(false, true, sizeof(observation));
    g_array_set_clear_func(observations, observation_clear);
    return observations;
}

/* The greater of the two, but rounded where they meet, so that the optimiser feels the lesser coming. */
static double rounded_maximum(double a, double b)
{
    const double sharpness = 8;
    return pow(pow(a, sharpness) + pow(b, sharpness), 1 / sharpness);
}

double part_price(const unknowns *all, const time_part *part)
{
    const size_range *range = range_for(&all->curves[part->where], part->bytes);
    switch (part->kind) {
    case COST_SEND:
        return all->send[part->where].value;
    case COST_RECEIVE:
        return all->receive[part->where].value;
    case COST_LATENCY:
        return latency_factor_at(all, part->where, part->bytes);
    case COST_ARITHMETIC:
        return 1 / range_for(&all->curves[ARITHMETIC_CURVE], part->bytes)->rate.value;
    default:
        if (part->where == BETWEEN_HOSTS)
            return 1 / range->rate.value;
        double memory_load = part->crowd * all->usual_path[WITHIN_HOST].rate / nominal_memory_rate(all);
        return rounded_maximum(1, memory_load) / range->rate.value;
    }
}

double synchronous_factor(const GArray *effects, double synchronous_above)
{
    const synchronous_effect *effect = &g_array_index(effects, synchronous_effect, 0);
    while (effect->bytes <= synchronous_above)
        effect++;
    return effect->factor;
}

static double collective_time_of(const unknowns *all, const observation *seen)
{
    double time = 0;
    for (guint i = 0; i < seen->call.parts->len; i++) {
        const time_part *part = &g_array_index(seen->call.parts, time_part, i);
        time += part->weight * part_price(all, part);
    }
    return time * synchronous_factor(seen->call.effects, all->synchronous_above);
}

/* When the receiver has taken the last of a window of messages, latency aside. One leaves every `send` seconds, and
 * those under way share the path equally, so they arrive in order. */
static double window_time(int window, double send, double receive, double alone_s, double shared_s)
{
    double progress_at_start[LONGEST_WINDOW];
    double now = 0, progress = 0, receiver_free = 0; /* progress is 1 for each whole message */
    for (int started = 0, arrived = 0; arrived < window;) {
        double next_start = started < window ? (started + 1) * send : INFINITY;
        double pace_s = fmax(alone_s, shared_s * (started - arrived));
        double next_arrival = started > arrived ? now + (progress_at_start[arrived] + 1 - progress) * pace_s : INFINITY;
        double then = fmin(next_start, next_arrival);
        progress += started > arrived ? (then - now) / pace_s : 0;
        now = then;
        if (started < window && next_start <= next_arrival) {
            progress_at_start[started++] = progress;
        } else {
            receiver_free = fmax(receiver_free, now) + receive;
            arrived++;
        }
    }
    return receiver_free;
}

static double stream_time(const unknowns *all, const observation *seen)
{
    locality where = seen->pair.where;
    const pair_path *path = &seen->pair.path;
    const size_range *range = range_for(&all->curves[where], (double)seen->bytes);
    double volume = (double)(seen->bytes + ENVELOPE_BYTES) / range->rate.value;
    double shared_rate = path->shared_rate / seen->pair.sharers;
    if (where == WITHIN_HOST)
        shared_rate = fmin(shared_rate, fmin(path->rate, nominal_memory_rate(all) / seen->pair.sharers));
    int window = CLAMP(seen->pair.window, 1, LONGEST_WINDOW);
    double there = window_time(window, all->send[where].value, all->receive[where].value, volume / path->rate,
                               volume / shared_rate);
    double back = one_way_time(all, where, path, STREAM_REPLY_BYTES);
    return (there + path->latency * latency_factor_at(all, where, (double)seen->bytes) + back) / window;
}

double predicted_time(const unknowns *all, const observation *seen)
{
    double bytes = (double)seen->bytes;
    switch (seen->kind) {
    case PING_PONG:
        return one_way_time(all, seen->pair.where, &seen->pair.path, bytes);
    case STREAM:
        return stream_time(all, seen);
    case REDUCTION:
        return bytes / range_for(&all->curves[ARITHMETIC_CURVE], bytes)->rate.value;
    case MEMORY_COPY:
        return bytes / (nominal_memory_rate(all) * range_for(&all->curves[HOST_CURVE], bytes)->rate.value);
    default:
        return collective_time_of(all, seen);
    }
}

double observation_error(const unknowns *all, const observation *seen)
{
    return log(predicted_time(all, seen) / seen->seconds);
}

static void append_sizes(const observation *seen, curve_name name, GArray *sizes)
{
    double bytes = (double)seen->bytes;
    bool is_pair = seen->kind == PING_PONG || seen->kind == STREAM;
    if (is_pair ? (curve_name)seen->pair.where == name : seen->kind == REDUCTION && name == ARITHMETIC_CURVE)
        g_array_append_val(sizes, bytes);
    for (guint i = 0; seen->kind == COLLECTIVE && i < seen->call.parts->len; i++) {
        const time_part *part = &g_array_index(seen->call.parts, time_part, i);
        bool is_message = part->kind == COST_LATENCY || part->kind == COST_RATE;
        if (is_message ? (curve_name)part->where == name : part->kind == COST_ARITHMETIC && name == ARITHMETIC_CURVE)
            g_array_append_val(sizes, part->bytes);
    }
}

GArray *observed_sizes(const GArray *observations, curve_name name)
{
    GArray *sizes = g_array_new(false, false, sizeof(double));
    for (guint i = 0; i < observations->len; i++)
        append_sizes(&g_array_index(observations, observation, i), name, sizes);
    sort_numbers(sizes);
    return sizes;
}
