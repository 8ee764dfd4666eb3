#include "search/recipes.h"

#include "search/radixes.h"

#include <string.h>

enum { LEAST_SLICE_BYTES = 512, WIDEST_RING = 16 };

int most_ports(const search *s)
{
    const layout_node *torus = layout_torus(s->net->layout);
    return torus && s->call.commutative && s->call.unit > 0 ? torus->dimensions : 1;
}

static bool stage_is_allowed(const search *s, const stage *each, bool after_exchange)
{
    const collective *c = s->call.collective;
    if (each->radix < 2 || each->radix > MAX_RADIX || each->lanes < 1)
        return false;
    if (each->kind == EXCHANGE)
        return !c->has_root && !has_block_per_rank(c);
    if (after_exchange || (each->kind == BOTH_WAYS && (!s->call.commutative || s->call.unit == 0)))
        return false;
    if (has_block_per_rank(c))
        return each->lanes >= each->radix;
    return s->call.count > 1 || each->lanes == 1;
}

bool recipe_is_allowed(const search *s, const recipe *r)
{
    int64_t blocks = has_block_per_rank(s->call.collective) ? s->call.ranks : 1,
            slices = (int64_t)r->segments * r->ports;
    if (r->stages.count == 0 || r->segments < 1 || r->segments > s->most_segments || r->ports > most_ports(s) ||
        !search_may_cut(s, r->segments))
        return false;
    for (int i = 0; i < r->stages.count; i++)
        if (!stage_is_allowed(s, &r->stages.at[i], i > 0 && r->stages.at[i - 1].kind == EXCHANGE))
            return false;
    return slices == 1 ||
           (s->call.count >= slices && blocks * s->call.count * s->call.unit >= LEAST_SLICE_BYTES * slices);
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

static void add_with_stage(recipe_list *nearby, recipe r, int i, stage replacement)
{
    r.stages.at[i] = replacement;
    APPEND(*nearby) = r;
}

static int smallest_host(const search *s)
{
    int least = s->net->layout->ranks;
    for (int i = 0; i < s->net->hosts.count; i++)
        least = MIN(least, s->net->layout->nodes[s->net->hosts.at[i]].size);
    return least;
}

static void vary_lanes(const search *s, const recipe *r, int i, recipe_list *nearby)
{
    stage own = r->stages.at[i];
    int lanes = MIN(own.lanes, own.radix), fine = !search_plays_fair(s);
    const int options[] = {lanes / 2,    2 * lanes,   1, ALL_LANES, i == 0 ? smallest_host(s) : lanes,
                           lanes + fine, lanes - fine};
    for (int option = 0; option < COUNT_OF(options); option++)
        if (MIN(options[option], own.radix) != lanes)
            add_with_stage(nearby, *r, i, (stage){own.kind, own.radix, options[option], false});
    /* The same number of owners in the end, but made one stage sooner or later. */
    if (i + 1 == r->stages.count || r->stages.at[i + 1].kind == EXCHANGE)
        return;
    stage next = r->stages.at[i + 1];
    for (int sooner = 0; sooner <= 1; sooner++) {
        recipe moved = *r;
        int next_lanes = MIN(next.lanes, next.radix);
        moved.stages.at[i].lanes = sooner ? 2 * lanes : lanes / 2;
        moved.stages.at[i + 1].lanes = sooner ? next_lanes / 2 : 2 * next_lanes;
        APPEND(*nearby) = moved;
    }
}

static void vary_kind(const search *s, const recipe *r, int i, recipe_list *nearby)
{
    stage own = r->stages.at[i];
    if (own.kind == EXCHANGE) {
        add_with_stage(nearby, *r, i, (stage){SCATTER, own.radix, ALL_LANES, false});
        add_with_stage(nearby, *r, i, (stage){SCATTER, own.radix, 1, false});
        add_with_stage(nearby, *r, i, (stage){EXCHANGE, own.radix, ALL_LANES, !own.fused});
        return;
    }
    add_with_stage(nearby, *r, i, (stage){EXCHANGE, own.radix, ALL_LANES, false});
    add_with_stage(nearby, *r, i, (stage){EXCHANGE, own.radix, ALL_LANES, true});
    if (own.radix <= WIDEST_RING || own.kind == BOTH_WAYS)
        add_with_stage(nearby, *r, i, (stage){own.kind == SCATTER ? BOTH_WAYS : SCATTER, own.radix, own.lanes, false});
    vary_lanes(s, r, i, nearby);
}

static void add_with_radixes(recipe_list *nearby, recipe r, int i, int first, int second)
{
    r.stages.at[i].radix = first;
    r.stages.at[i + 1].radix = second;
    APPEND(*nearby) = r;
}

static void rebalance(const recipe *r, int i, recipe_list *nearby)
{
    int radix = r->stages.at[i].radix, next = r->stages.at[i + 1].radix,
        both = (int)MIN((int64_t)radix * next, MAX_RADIX);
    for (int kept = i; kept <= i + 1; kept++) {
        recipe joined = *r;
        remove_stage(&joined.stages, 2 * i + 1 - kept);
        joined.stages.at[i].radix = both;
        APPEND(*nearby) = joined;
    }
    const int options[] = {next, 2 * radix, radix / 2, radix + 1, radix - 1};
    for (int option = 0; option < COUNT_OF(options); option++)
        if (options[option] >= 2 && options[option] < both && options[option] != radix)
            add_with_radixes(nearby, *r, i, options[option], (int)divide_up(both, options[option]));
}

static void split(const recipe *r, int i, recipe_list *nearby)
{
    int radix = r->stages.at[i].radix, halves[2];
    recipe two = *r;
    even_radixes(radix, 2, halves);
    insert_stage(&two.stages, i, r->stages.at[i]);
    add_with_radixes(nearby, two, i, halves[0], halves[1]);
    add_with_radixes(nearby, two, i, halves[1], halves[0]);
    two.stages.at[i].kind = SCATTER;
    two.stages.at[i + 1].kind = EXCHANGE;
    add_with_radixes(nearby, two, i, (int)divide_up(radix, 2), 2);
    two.stages.at[i].lanes = 1;
    add_with_radixes(nearby, two, i, 2, (int)divide_up(radix, 2));
}

static void vary_slices(const search *s, const recipe *around, recipe_list *nearby)
{
    int now = around->segments, stride = search_plays_fair(s) ? 0 : MAX(1, now / 4);
    const int segments[] = {2 * now, now / 2, now + stride, now - stride};
    for (int i = 0; i < COUNT_OF(segments); i++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].segments = segments[i];
    }
    for (int ports = 1; ports <= most_ports(s); ports++) {
        APPEND(*nearby) = *around;
        nearby->at[nearby->count - 1].ports = ports;
    }
}

void add_nearby_recipes(const search *s, const recipe *around, recipe_list *nearby)
{
    vary_slices(s, around, nearby);
    for (int i = 0; i < around->stages.count; i++) {
        vary_kind(s, around, i, nearby);
        if (i + 1 < around->stages.count)
            rebalance(around, i, nearby);
        if (around->stages.at[i].radix >= 4 && around->stages.count < MAX_STAGES)
            split(around, i, nearby);
    }
}
