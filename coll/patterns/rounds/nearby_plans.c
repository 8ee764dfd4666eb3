#include "patterns/rounds/nearby_plans.h"

#include <string.h>

enum { WIDEST_RING = 16 };

typedef struct {
    bool fine;
    int smallest_host; /* its ranks */
} lane_steps;

static bool stage_suits(call_shape call, const stage *each, bool after_exchange)
{
    const collective *c = call.collective;
    if (each->radix < 2 || each->radix > MAX_RADIX || each->lanes < 1)
        return false;
    if (each->kind == EXCHANGE)
        return !c->has_root && !has_block_per_rank(c);
    if (after_exchange || (each->kind == BOTH_WAYS && (!call.commutative || call.unit == 0)))
        return false;
    if (has_block_per_rank(c))
        return each->lanes >= each->radix;
    return call.count > 1 || each->lanes == 1;
}

bool plan_suits(const plan *stages, call_shape call)
{
    for (int i = 0; i < stages->count; i++)
        if (!stage_suits(call, &stages->at[i], i > 0 && stages->at[i - 1].kind == EXCHANGE))
            return false;
    return stages->count > 0;
}

static void insert_stage(plan *stages, int at, stage added)
{
    memmove(&stages->at[at + 1], &stages->at[at], (stages->count++ - at) * sizeof(stage));
    stages->at[at] = added;
}

static void remove_stage(plan *stages, int at)
{
    memmove(&stages->at[at], &stages->at[at + 1], (--stages->count - at) * sizeof(stage));
}

static void add_with_stage(plan_list *nearby, plan around, int i, stage replacement)
{
    around.at[i] = replacement;
    APPEND(*nearby) = around;
}

static int smallest_host(const layout *where)
{
    int least = where->ranks;
    for (int rank = 0; rank < where->ranks; rank++)
        least = LESSER(least, where->nodes[where->host[rank]].size);
    return least;
}

static void vary_lanes(const plan *around, int i, lane_steps steps, plan_list *nearby)
{
    stage own = around->at[i];
    int lanes = LESSER(own.lanes, own.radix), fine = steps.fine;
    const int options[] = {lanes / 2,    2 * lanes,   1, ALL_LANES, i == 0 ? steps.smallest_host : lanes,
                           lanes + fine, lanes - fine};
    for (int option = 0; option < COUNT_OF(options); option++)
        if (LESSER(options[option], own.radix) != lanes)
            add_with_stage(nearby, *around, i, (stage){own.kind, own.radix, options[option], false});
    /* The same number of owners in the end, but made one stage sooner or later. */
    if (i + 1 == around->count || around->at[i + 1].kind == EXCHANGE)
        return;
    stage next = around->at[i + 1];
    for (int sooner = 0; sooner <= 1; sooner++) {
        plan moved = *around;
        int next_lanes = LESSER(next.lanes, next.radix);
        moved.at[i].lanes = sooner ? 2 * lanes : lanes / 2;
        moved.at[i + 1].lanes = sooner ? next_lanes / 2 : 2 * next_lanes;
        APPEND(*nearby) = moved;
    }
}

static void vary_kind(const plan *around, int i, lane_steps steps, plan_list *nearby)
{
    stage own = around->at[i];
    if (own.kind == EXCHANGE) {
        add_with_stage(nearby, *around, i, (stage){SCATTER, own.radix, ALL_LANES, false});
        add_with_stage(nearby, *around, i, (stage){SCATTER, own.radix, 1, false});
        add_with_stage(nearby, *around, i, (stage){EXCHANGE, own.radix, ALL_LANES, !own.fused});
        return;
    }
    add_with_stage(nearby, *around, i, (stage){EXCHANGE, own.radix, ALL_LANES, false});
    add_with_stage(nearby, *around, i, (stage){EXCHANGE, own.radix, ALL_LANES, true});
    if (own.radix <= WIDEST_RING || own.kind == BOTH_WAYS)
        add_with_stage(nearby, *around, i,
                       (stage){own.kind == SCATTER ? BOTH_WAYS : SCATTER, own.radix, own.lanes, false});
    vary_lanes(around, i, steps, nearby);
}

static void add_with_radixes(plan_list *nearby, plan around, int i, int first, int second)
{
    around.at[i].radix = first;
    around.at[i + 1].radix = second;
    APPEND(*nearby) = around;
}

static void rebalance(const plan *around, int i, plan_list *nearby)
{
    int radix = around->at[i].radix, next = around->at[i + 1].radix,
        both = (int)LESSER((int64_t)radix * next, MAX_RADIX);
    for (int kept = i; kept <= i + 1; kept++) {
        plan joined = *around;
        remove_stage(&joined, 2 * i + 1 - kept);
        joined.at[i].radix = both;
        APPEND(*nearby) = joined;
    }
    const int options[] = {next, 2 * radix, radix / 2, radix + 1, radix - 1};
    for (int option = 0; option < COUNT_OF(options); option++)
        if (options[option] >= 2 && options[option] < both && options[option] != radix)
            add_with_radixes(nearby, *around, i, options[option], (int)divide_up(both, options[option]));
}

static void split(const plan *around, int i, plan_list *nearby)
{
    int radix = around->at[i].radix, halves[2];
    plan two = *around;
    even_radixes(radix, 2, halves);
    insert_stage(&two, i, around->at[i]);
    add_with_radixes(nearby, two, i, halves[0], halves[1]);
    add_with_radixes(nearby, two, i, halves[1], halves[0]);
    two.at[i].kind = SCATTER;
    two.at[i + 1].kind = EXCHANGE;
    add_with_radixes(nearby, two, i, (int)divide_up(radix, 2), 2);
    two.at[i].lanes = 1;
    add_with_radixes(nearby, two, i, 2, (int)divide_up(radix, 2));
}

plan_list nearby_plans(const plan *around, const layout *where, bool fine)
{
    plan_list nearby = {0};
    lane_steps steps = {fine, smallest_host(where)};
    for (int i = 0; i < around->count; i++) {
        vary_kind(around, i, steps, &nearby);
        if (i + 1 < around->count)
            rebalance(around, i, &nearby);
        if (around->at[i].radix >= 4 && around->count < MAX_STAGES)
            split(around, i, &nearby);
    }
    return nearby;
}
