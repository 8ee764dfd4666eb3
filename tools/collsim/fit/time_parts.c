#include "fit/time_parts.h"

#include <math.h>

/* A price is raised by far more than the cost model's own unevenness. */
static const double RAISE = 1.5;
static const double SLOW_ENOUGH_TO_DOMINATE = 1e-6;

/* Sizes are taken together by half powers of two. */
enum { CLASSES_IN_A_DOUBLING = 2, SIZE_CLASSES = MOST_PIECES };

typedef struct {
    bool used;
    double least, most;
} size_class;

typedef struct {
    fabric *net;
    const schedule *steps;
    machine_costs *costs; /* the fabric's */
    size_class classes[CURVES][SIZE_CLASSES], messages[SIZE_CLASSES];
    double base_s;
    GArray *parts;
} splitter;

static void add_size(size_class *classes, double bytes)
{
    size_class *group = &classes[lround(CLASSES_IN_A_DOUBLING * log2(bytes + 1))];
    *group = (size_class){true, group->used ? fmin(group->least, bytes) : bytes, fmax(group->most, bytes)};
}

static void find_sizes(splitter *s)
{
    const int *host = s->steps->layout->host;
    for (int rank = 0; rank < s->steps->rank_count; rank++) {
        const rank_steps *own = schedule_of(s->steps, rank);
        for (const step *each = own->steps.at; each < own->steps.at + own->steps.count; each++) {
            double bytes = (double)(each->count * s->steps->call.unit);
            if (each->kind == REDUCE)
                add_size(s->classes[ARITHMETIC_CURVE], bytes);
            if (each->kind != SEND)
                continue;
            add_size(s->classes[host[rank] == host[each->peer] ? HOST_CURVE : NETWORK_CURVE], bytes);
            add_size(s->messages, bytes);
        }
    }
}

static double play(const splitter *s) { return estimate_schedule(s->net, s->steps, INFINITY).time; }

/* `changed` replaces one of the tables for one play. */
static void add_part(splitter *s, time_part part, by_size *table, const by_size *changed)
{
    by_size kept = *table;
    *table = *changed;
    part.weight = fmax(0, play(s) - s->base_s) / (RAISE - 1);
    *table = kept;
    g_array_append_val(s->parts, part);
}

/* The table with its values multiplied from just below `least` up to `most`. A fit's tables have few pieces. */
static by_size scaled_between(const by_size *table, double least, double most, double scale)
{
    by_size scaled = {0};
    enum { BELOW, BETWEEN, ABOVE };
    const double edges[] = {-1, least - 0.5, most + 0.5, INFINITY};
    for (int section = BELOW; section <= ABOVE; section++)
        for (int i = 0; i < table->count; i++) {
            size_piece piece = table->at[i];
            double end = i + 1 < table->count ? table->at[i + 1].above : INFINITY;
            piece.above = fmax(i > 0 ? piece.above : -1, edges[section]);
            piece.base *= section == BETWEEN ? scale : 1;
            if (piece.above < fmin(end, edges[section + 1]))
                scaled.at[scaled.count++] = piece;
        }
    return scaled;
}

static void add_parts_by_size(splitter *s, time_part part, curve_name name, by_size *table)
{
    double envelope = name == ARITHMETIC_CURVE ? 0 : ENVELOPE_BYTES;
    double scale = part.kind == COST_LATENCY ? RAISE : 1 / RAISE;
    for (const size_class *group = s->classes[name]; group < s->classes[name] + SIZE_CLASSES; group++) {
        if (!group->used)
            continue;
        by_size changed = scaled_between(table, group->least + envelope, group->most + envelope, scale);
        part.bytes = group->most;
        add_part(s, part, table, &changed);
    }
}

static void add_overhead(splitter *s, time_part part, by_size *table)
{
    by_size changed = scaled_between(table, 0, INFINITY, RAISE);
    add_part(s, part, table, &changed);
}

static double play_with_memory(const splitter *s, double loopbacks)
{
    fabric *net = s->net;
    g_autofree double *kept = g_memdup2(net->link_bandwidth.at, net->link_bandwidth.count * sizeof(double));
    for (int i = 0; i < net->hosts.count; i++) {
        int node = net->hosts.at[i], link = net->memory_links[node] - 1;
        if (link >= 0)
            net->link_bandwidth.at[link] = loopbacks * fabric_host_path(net, node, node)->narrowest_link;
    }
    double time = play(s);
    memcpy(net->link_bandwidth.at, kept, net->link_bandwidth.count * sizeof(double));
    return time;
}

/* How many times slower the copies are when a host's memory carries one at a time than when it carries them all. */
static double crowd_in_memory(const splitter *s)
{
    by_size kept = s->costs->local_bandwidth_factor;
    s->costs->local_bandwidth_factor = scaled_between(&kept, 0, INFINITY, SLOW_ENOUGH_TO_DOMINATE);
    double crowd = play_with_memory(s, 1) / play_with_memory(s, s->steps->rank_count);
    s->costs->local_bandwidth_factor = kept;
    return crowd;
}

static bool is_used(const size_class *classes)
{
    for (int i = 0; i < SIZE_CLASSES; i++)
        if (classes[i].used)
            return true;
    return false;
}

static void add_message_parts(splitter *s, locality where)
{
    machine_costs *costs = s->costs;
    bool is_local = where == WITHIN_HOST;
    /* One figure is fitted for both kinds of send. */
    by_size blocking_send = costs->blocking_send;
    if (!is_local)
        costs->blocking_send = scaled_between(&blocking_send, 0, INFINITY, RAISE);
    add_overhead(s, (time_part){COST_SEND, .where = where}, is_local ? &costs->local_send : &costs->send);
    costs->blocking_send = blocking_send;
    add_overhead(s, (time_part){COST_RECEIVE, .where = where}, is_local ? &costs->local_receive : &costs->receive);
    add_parts_by_size(s, (time_part){COST_LATENCY, .where = where}, (curve_name)where,
                      is_local ? &costs->local_latency_factor : &costs->latency_factor);
    add_parts_by_size(s, (time_part){COST_RATE, where, .crowd = is_local ? crowd_in_memory(s) : 0}, (curve_name)where,
                      is_local ? &costs->local_bandwidth_factor : &costs->bandwidth_factor);
}

static void add_effects(const splitter *s, GArray *effects)
{
    double detached_below = s->costs->detached_below, longest_detached = -1;
    for (int i = 0; i <= SIZE_CLASSES; i++) {
        size_class group = i < SIZE_CLASSES ? s->messages[i] : (size_class){true, INFINITY, INFINITY};
        if (!group.used)
            continue;
        bool is_as_now = longest_detached < detached_below && group.most >= detached_below;
        s->costs->detached_below = group.least;
        synchronous_effect effect = {group.most, is_as_now ? 1 : play(s) / s->base_s};
        g_array_append_val(effects, effect);
        longest_detached = group.most;
    }
}

void split_time(fabric *net, const schedule *steps, double base_s, GArray *parts, GArray *effects)
{
    g_autofree splitter *s = g_new0(splitter, 1);
    *s = (splitter){net, steps, g_memdup2(net->costs, sizeof *net->costs), .base_s = base_s, .parts = parts};
    const machine_costs *kept = net->costs;
    net->costs = s->costs;
    find_sizes(s);
    for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++)
        if (is_used(s->classes[where]))
            add_message_parts(s, where);
    add_parts_by_size(s, (time_part){.kind = COST_ARITHMETIC}, ARITHMETIC_CURVE, &s->costs->reduce_rate);
    add_effects(s, effects);
    net->costs = kept;
    g_free(s->costs);
}
