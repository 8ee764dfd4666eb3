#include "search/sketch.h"

#include "patterns/rounds/phases.h"
#include "search/radixes.h"
#include "search/sketch_levels.h"

#include <math.h>

struct sketch {
    fabric *net;
    call_shape call;
    radix_list widths, median_widths;
    level_figures *levels; /* measured when first needed */
};

sketch *sketch_new(fabric *net, call_shape call)
{
    sketch rough = {net, call, level_widths(net->layout, !call.commutative, WIDEST),
                    level_widths(net->layout, !call.commutative, MEDIAN)};
    return g_memdup2(&rough, sizeof rough);
}

void sketch_free(sketch *rough)
{
    free(rough->levels);
    g_free(rough);
}

/* How far the merging has come, as in topology/grouping.h: `run` groups lie side by side in one group of `level`. */
typedef struct {
    int level, run;
    int median_run;
    int fewest; /* that the last stage merged into one */
} progress;

static bool is_done(const sketch *rough, progress at) { return at.run <= 1 && at.level + 1 >= rough->widths.count; }

/* Gives the most groups that the stage really merges into one. */
static int merge(const sketch *rough, progress *at, int radix)
{
    for (; at->run < MAX(radix, 2) && at->level + 1 < rough->widths.count; at->level++) {
        at->run = (int)MIN((int64_t)at->run * rough->widths.at[at->level + 1], rough->call.ranks);
        at->median_run = (int)MIN((int64_t)at->median_run * rough->median_widths.at[at->level + 1], rough->call.ranks);
    }
    int before = at->run, median_before = at->median_run;
    at->run = radix == WHOLE_LEVEL ? 1 : (int)divide_up(before, radix);
    at->median_run = radix == WHOLE_LEVEL ? 1 : (int)divide_up(median_before, radix);
    at->fewest = MIN(before / at->run, median_before / at->median_run);
    return (int)divide_up(before, at->run);
}

void sketch_complete(const sketch *rough, plan *stages)
{
    plan real = {0};
    for (progress at = {-1, 1, 1}; !is_done(rough, at) && real.count < MAX_STAGES; real.count++) {
        stage *next = &real.at[real.count];
        *next = stages->at[MIN(real.count, stages->count - 1)];
        progress before = at;
        int members = merge(rough, &at, next->radix);
        merge(rough, &before, members);
        next->radix = before.level == at.level ? members : next->radix;
        next->fused &= real.count > 0 && next[-1].kind == SCATTER;
        next->lanes = next->lanes >= next->radix || next->kind == EXCHANGE ? ALL_LANES : next->lanes;
        next->kind = next->kind == BOTH_WAYS && next->radix <= 3 ? SCATTER : next->kind;
    }
    *stages = real;
}

/* One round of one segment, as its busiest rank sees it. */
typedef struct {
    const way_figures *way;
    double piece; /* bytes in a message */
    double sends, receives;
    double mean_sends; /* over all ranks, the idle ones too */
    double links;      /* that a rank's messages are spread over */
    bool reduces;
} traffic;

/* The rounds of one segment so far. */
typedef struct {
    const sketch *rough;
    const recipe *r;
    double time, longest_trip;
    double busy, wire[2]; /* of the busiest rank, and of the links by locality */
    double messages;
} tally;

static void add_rounds(tally *sum, traffic t, int rounds)
{
    const machine_costs *costs = sum->rough->net->costs;
    message_price price = costs_of_message(costs, t.piece, t.way->where);
    price.send = t.piece <= BLOCKING_SEND_BYTES ? price.blocking_send : price.send;
    double ports = sum->r->ports, volume = (t.piece + ENVELOPE_BYTES) / price.bandwidth_factor;
    double alone = volume / t.way->bandwidth, most = fmax(t.sends, t.receives);
    double wire = fmax(most * alone, t.mean_sends * volume * t.way->crowded_s_a_byte) / t.links;
    wire *= t.way->where == WITHIN_HOST ? ports : 1;
    double taking = price.receive + (t.reduces ? costs_of_reduction(costs, t.piece) : 0);
    double busy = ports * (t.sends * price.send + t.receives * taking);
    double start = price.send + t.way->latency * price.latency_factor, sending = (ports * t.sends - 1) * price.send;
    /* Messages that share a link end together, but for the time between their starts. */
    double first = start + fmax(alone, wire - sending), last = start + fmax(wire, sending + alone);
    double at_once = ceil(sum->r->awaited / fmax(t.piece, 1));
    if (sum->r->awaited > 0 && at_once < ports * t.receives) {
        first = fmin(first, start + at_once * fmax(alone, wire / most));
        last = fmax(last, ceil(ports * t.receives / at_once) * (start + alone));
    }
    sum->time += rounds * fmax(busy, fmax(last + taking, first + ports * t.receives * taking));
    sum->longest_trip = fmax(sum->longest_trip, start + alone + taking);
    sum->busy += rounds * busy;
    sum->wire[t.way->where] += rounds * wire;
    sum->messages += rounds * ports * t.mean_sends * sum->rough->call.ranks;
}

/* What the stages below have left. */
typedef struct {
    double bytes;  /* that an owner holds */
    double owning; /* the share of ranks that are owners */
} holdings;

static void add_phase(tally *sum, traffic t, const stage *how, const level_figures *level, bool rooted)
{
    double members = fmax(t.sends, t.receives) + 1;
    if (rooted) {
        /* Only the root's member takes part, with one message for each new owner. */
        double owners = fmax(1, fmin(t.sends, t.receives));
        t.sends = t.reduces ? owners : 1;
        t.receives = t.reduces ? 1 : owners;
        t.reduces = false;
    } else if (how->kind == BOTH_WAYS) {
        int hops = (int)members / 2;
        t = (traffic){&level->next,
                      t.piece,
                      fmax(1, t.sends / hops),
                      t.receives / hops,
                      t.mean_sends / hops,
                      layout_torus(sum->rough->net->layout) && t.way->where == BETWEEN_HOSTS ? 2 : 1,
                      t.reduces};
        add_rounds(sum, t, hops);
        return;
    }
    add_rounds(sum, t, 1);
}

/* `copies` is how many groups get what is scattered: more than 1 if the next stage is fused with this one. */
static void add_scatter(tally *sum, const stage *how, int members, const level_figures *level,
                        const level_figures *above, int copies, holdings *held)
{
    const call_shape *call = &sum->rough->call;
    const collective *c = call->collective;
    double lanes = fmin(fmin(how->lanes, members), fmax(1, floor(held->bytes / fmax(call->unit, 1))));
    double mean_sends = held->owning * lanes * (members - 1) / members, spread = fmin(lanes, members - 1);
    traffic in = {&above->any, held->bytes / lanes, copies * spread, copies * members - 1, copies * mean_sends, 1,
                  true};
    traffic out = {&level->any, in.piece, members - 1, spread, mean_sends, 1, false};
    if (needs_scatter(c))
        add_phase(sum, in, how, level, c->input.owners == ROOT_ONLY);
    if (needs_gather(c))
        add_phase(sum, out, how, level, c->output.owners == ROOT_ONLY);
    *held = (holdings){in.piece, held->owning * lanes / members};
}

static bool add_stages(tally *sum, holdings held)
{
    const sketch *rough = sum->rough;
    const stage *end = sum->r->stages.at + sum->r->stages.count;
    progress at = {-1, 1, 1};
    for (const stage *each = sum->r->stages.at; each < end; each++) {
        int members = merge(rough, &at, each->radix), others = members - 1;
        const level_figures *level = &rough->levels[at.level];
        progress next = at;
        int copies = each + 1 < end && each[1].fused ? merge(rough, &next, each[1].radix) : 1;
        if (members == 1 || each->fused)
            continue;
        if (each->kind == EXCHANGE)
            add_rounds(sum, (traffic){&level->any, held.bytes, others, others, held.owning * others, 1, true}, 1);
        else
            add_scatter(sum, each, members, level, &rough->levels[next.level], copies, &held);
        /* The smaller groups have fewer owners, who hold more. */
        if (each->kind != EXCHANGE)
            held.bytes *= (double)MIN(each->lanes, members) / MIN(each->lanes, at.fewest);
    }
    return is_done(rough, at);
}

rough_cost sketch_cost(sketch *rough, const recipe *r, int most_in_flight)
{
    const call_shape *call = &rough->call;
    if (!rough->levels)
        rough->levels = levels_measure(rough->net, !call->commutative);
    double blocks = needs_scatter(call->collective) && needs_gather(call->collective) ? 1 : call->ranks;
    tally sum = {rough, r};
    if (!add_stages(&sum, (holdings){blocks * call->count * call->unit / r->segments / r->ports, 1}))
        return (rough_cost){INFINITY};
    double pace = fmax(sum.busy, fmax(sum.wire[WITHIN_HOST], sum.wire[BETWEEN_HOSTS]));
    int in_flight = MESSAGES_IN_FLIGHT;
    while (in_flight < MIN(most_in_flight, r->segments) && sum.longest_trip > in_flight * pace)
        in_flight *= 2;
    if (r->segments > in_flight)
        pace = fmax(pace, sum.longest_trip / in_flight);
    double messages = r->packs ? sum.messages : fmax(sum.messages, blocks * (blocks - 1) * r->ports);
    return (rough_cost){sum.time + (r->segments - 1) * pace, messages * r->segments, in_flight};
}
