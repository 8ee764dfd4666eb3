/* Seeds and neighbours among the plans of the mixed-radix allreduce. */
#include "patterns/rounds/plan.h"
#include "search/families.h"

#include <math.h>
#include <string.h>

enum { LEAST_PIPELINED_BYTES = 32 << 10, LEAST_SLICE_BYTES = 512, WIDEST_RING = 16 };

typedef struct {
    plan stages;
    int segments, ports;
} recipe;

static int least_radix(const lineup *row, const grouping *before, const grouping *merged, int radix)
{
    int widest = 0;
    for (int group = 0; group < merged->count; group++)
        widest = MAX(widest, merged->member[group + 1] - merged->member[group]);
    grouping other = grouping_merge(row, before, MAX(widest, 2));
    bool same = other.count == merged->count && memcmp(other.start, merged->start, other.count * sizeof(int)) == 0;
    grouping_free(&other);
    return same ? MAX(widest, 2) : radix;
}

/* Spells out the stages that the plan really has on this machine, so that equal plans get equal names. */
static bool normalise(const search *s, plan *stages)
{
    lineup row = lineup_new(s->net->layout, 0, !s->call.commutative);
    grouping groups = grouping_first(&row);
    plan real = {0};
    while (groups.count > 1 && real.count < MAX_STAGES) {
        stage next = stages->at[MIN(real.count, stages->count - 1)];
        grouping merged = grouping_merge(&row, &groups, next.radix);
        next.radix = least_radix(&row, &groups, &merged, next.radix);
        next.fused &= real.count > 0 && real.at[real.count - 1].kind == SCATTER;
        next.lanes = next.lanes >= next.radix || next.kind == EXCHANGE ? ALL_LANES : next.lanes;
        next.kind = next.kind == BOTH_WAYS && next.radix <= 3 ? SCATTER : next.kind;
        real.at[real.count++] = next;
        grouping_free(&groups);
        groups = merged;
    }
    bool complete = groups.count == 1;
    grouping_free(&groups);
    lineup_free(&row);
    *stages = real;
    return complete && real.count > 0;
}

static int torus_ports(const search *s)
{
    const layout_node *torus = layout_torus(s->net->layout);
    return torus && s->call.commutative ? torus->dimensions : 1;
}

/* About how many messages a plan sends, found without building it. */
static bool affordable(const search *s, const recipe *r)
{
    double groups = s->net->layout->ranks, owners = 1, copies = 1, messages = 0;
    double elements = fmax(1, (double)s->call.count / r->segments / r->ports);
    for (const stage *each = r->stages.at; each < r->stages.at + r->stages.count; each++) {
        double radix = fmin(each->radix, groups);
        groups /= radix;
        *(each->kind == EXCHANGE ? &copies : &owners) *= fmin(each->lanes, radix);
        messages += (each->kind == EXCHANGE ? 1 : 2) * (radix - 1) * groups * copies * fmin(owners, elements);
    }
    return messages * r->segments * r->ports <= search_message_limit(s);
}

static double try_recipe(search *s, recipe r)
{
    char text[MAX_VALUE_LENGTH];
    bool valid = r.stages.count > 0 && r.segments >= 1 && r.segments <= s->most_segments && r.ports >= 1 &&
                 r.ports <= torus_ports(s) &&
                 (r.segments * r.ports == 1 ||
                  s->call.count * s->call.unit >= (int64_t)LEAST_SLICE_BYTES * r.segments * r.ports);
    for (int i = 0; i < r.stages.count; i++)
        valid &= r.stages.at[i].radix >= 2 && r.stages.at[i].lanes >= 1;
    if (!valid || !normalise(s, &r.stages) || !affordable(s, &r) || !plan_format(&r.stages, text))
        return INFINITY;
    return search_try(s, "mixed:plan=%s:segments=%d:ports=%d", text, r.segments, r.ports);
}

/* Merges `width` groups by radixes of at most `most`: falling ones if that is even, else rising ones. */
static void add_stages(plan *stages, stage_kind kind, int width, int most)
{
    int count = (int)ceil(log(width) / log(most) - 1e-9), radixes[MAX_STAGES];
    count = MIN(count, MAX_STAGES - stages->count);
    even_radixes(width, count, radixes);
    for (int i = 0; i < count; i++)
        stages->at[stages->count++] = (stage){kind, radixes[most % 2 ? count - 1 - i : i], ALL_LANES, false};
}

static void try_seed(search *s, plan stages, bool scatters)
{
    int widest = 0;
    for (int i = 0; i < stages.count; i++)
        widest = MAX(widest, stages.at[i].radix);
    bool long_data = s->call.count * s->call.unit >= 4 * LEAST_PIPELINED_BYTES;
    bool pipelines = long_data && scatters && widest <= WIDEST_RING * 2 && s->net->hosts.count < s->net->layout->ranks;
    recipe r = {stages, pipelines ? COARSE_SEGMENTS : 1, long_data ? torus_ports(s) : 1};
    while (r.segments > 1 && !affordable(s, &r))
        r.segments /= 2;
    try_recipe(s, r);
    if (torus_ports(s) == 1 || !scatters)
        return;
    for (int i = 0; i < stages.count; i++)
        stages.at[i].kind =
            stages.at[i].kind == SCATTER && stages.at[i].radix <= WIDEST_RING ? BOTH_WAYS : stages.at[i].kind;
    try_recipe(s, (recipe){stages, 1, torus_ports(s)});
}

/* Levels below `cut` scatter, to one leader if they are among the first `leaders`; the rest exchange. */
static void try_levels(search *s, const int *widths, int levels, int most, int cut, int leaders)
{
    plan stages = {0};
    for (int level = 0; level < levels; level++) {
        int first = stages.count;
        add_stages(&stages, level < cut ? SCATTER : EXCHANGE, widths[level], most);
        for (int i = first; i < stages.count && level < leaders; i++)
            stages.at[i].lanes = 1;
    }
    try_seed(s, stages, cut > 0);
}

static void try_flat(search *s, int width, int most, stage_kind kind, stage first)
{
    plan stages = {first.radix > 0, {first}};
    add_stages(&stages, kind, width, most);
    try_seed(s, stages, kind == SCATTER);
}

/* Exchanging what is left above the cut, even once over the widest link, may take too long to be worth estimating. */
static bool could_pay(const search *s, const int *widths, int cut, int levels)
{
    const layout *where = s->net->layout;
    double bytes = (double)s->call.count * s->call.unit;
    double widest =
        fmax(where->figures.loopback.bandwidth, where->nodes[where->host[0]].uplink.bandwidth * torus_ports(s));
    for (int level = 0; level < cut; level++)
        bytes /= widths[level];
    return cut == levels || bytes * log2(widths[cut]) / widest <= s->best;
}

static void seed_plans(search *s)
{
    const layout *where = s->net->layout;
    int widths[MAX_LIST_LENGTH], levels = level_widths(where, !s->call.commutative, widths);
    if (levels == 0) {
        search_try(s, "mixed");
        return;
    }
    /* The likely end of the range of cuts goes first, so that hopeless seeds are dropped early. */
    bool short_data = s->call.count < 4 * (int64_t)where->ranks;
    const int widest[] = {4, 8, 3, 5, 2, 32, 2 * where->ranks};
    for (int i = 0; i < COUNT_OF(widest); i++) {
        for (int turn = 0; turn <= levels; turn++) {
            int cut = short_data ? turn : levels - turn;
            for (int leaders = 0; leaders <= MIN(cut, short_data ? levels - 1 : 1) && could_pay(s, widths, cut, levels);
                 leaders++)
                try_levels(s, widths, levels, widest[i], cut, leaders);
        }
        try_flat(s, where->ranks, widest[i], short_data ? EXCHANGE : SCATTER, (stage){0});
        if (where->host_count < where->ranks && where->host_count > 1)
            try_flat(s, where->host_count, widest[i], short_data ? EXCHANGE : SCATTER,
                     (stage){short_data ? EXCHANGE : SCATTER, widths[0], ALL_LANES, false});
    }
}

/* Plans may use up the budget for seeds, so the families after them get half of it again. */
void mixed_seeds(search *s)
{
    seed_plans(s);
    s->budget = s->work + s->budget / 2;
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

static void try_stage(search *s, recipe r, int i, stage replacement)
{
    r.stages.at[i] = replacement;
    try_recipe(s, r);
}

static int smallest_host(const search *s)
{
    int least = s->net->layout->ranks;
    for (int i = 0; i < s->net->hosts.count; i++)
        least = MIN(least, s->net->layout->nodes[s->net->hosts.at[i]].size);
    return least;
}

static void vary_kind(search *s, const recipe *r, int i)
{
    stage own = r->stages.at[i];
    int lanes = MIN(own.lanes, own.radix);
    if (own.kind == EXCHANGE) {
        if (i > 0 && r->stages.at[i - 1].kind == EXCHANGE)
            return;
        try_stage(s, *r, i, (stage){SCATTER, own.radix, ALL_LANES, false});
        try_stage(s, *r, i, (stage){SCATTER, own.radix, 1, false});
        try_stage(s, *r, i, (stage){EXCHANGE, own.radix, ALL_LANES, !own.fused});
        return;
    }
    if (i == r->stages.count - 1 || r->stages.at[i + 1].kind == EXCHANGE)
        try_stage(s, *r, i, (stage){EXCHANGE, own.radix, ALL_LANES, false});
    if (own.radix <= WIDEST_RING || own.kind == BOTH_WAYS)
        try_stage(s, *r, i, (stage){own.kind == SCATTER ? BOTH_WAYS : SCATTER, own.radix, own.lanes, false});
    /* Lanes change by halves, so that none is fitted to a model's lucky sizes; or to fit the least crowded host. */
    const int options[] = {lanes / 2, 2 * lanes, lanes == 1 ? ALL_LANES : 1, i == 0 ? smallest_host(s) : lanes};
    for (int option = 0; option < COUNT_OF(options); option++)
        try_stage(s, *r, i, (stage){own.kind, own.radix, options[option], false});
}

static void try_pair(search *s, recipe r, int i, int first, int second)
{
    r.stages.at[i].radix = first;
    r.stages.at[i + 1].radix = second;
    try_recipe(s, r);
}

static void vary_radix(search *s, const recipe *r, int i)
{
    int radix = r->stages.at[i].radix;
    if (i + 1 < r->stages.count) {
        int next = r->stages.at[i + 1].radix;
        recipe merged = *r;
        remove_stage(&merged.stages, i + 1);
        merged.stages.at[i].radix = radix * next;
        try_recipe(s, merged);
        const int options[] = {next, 2 * radix, radix / 2, radix + 1, radix - 1};
        for (int option = 0; option < COUNT_OF(options); option++)
            if (options[option] >= 2 && options[option] < radix * next)
                try_pair(s, *r, i, options[option], divide_up(radix * next, options[option]));
    }
    if (radix >= 4 && r->stages.count < MAX_STAGES) {
        recipe split = *r;
        int halves[2];
        even_radixes(radix, 2, halves);
        insert_stage(&split.stages, i, r->stages.at[i]);
        try_pair(s, split, i, halves[0], halves[1]);
        if (i == r->stages.count - 1 || r->stages.at[i + 1].kind == EXCHANGE) {
            split.stages.at[i].kind = SCATTER;
            split.stages.at[i + 1].kind = EXCHANGE;
            try_pair(s, split, i, divide_up(radix, 2), 2);
        }
    }
}

void mixed_neighbours(search *s, const choice *around)
{
    recipe r = {.segments = choice_number(around, 1), .ports = choice_number(around, 2)};
    reason why;
    if (s->net->layout->ranks == 1 || !plan_parse(around->arguments[0].text, &r.stages, &why))
        return;
    double before = s->best;
    try_recipe(s, (recipe){r.stages, 2 * r.segments, r.ports});
    try_recipe(s, (recipe){r.stages, r.segments / 2, r.ports});
    for (int ports = 1; ports <= torus_ports(s); ports++)
        try_recipe(s, (recipe){r.stages, r.segments, ports});
    /* After a clear gain, the neighbours of the better plan are the ones worth the budget. */
    for (int i = 0; i < r.stages.count && s->best > 0.95 * before; i++)
        vary_kind(s, &r, i);
    for (int i = 0; i < r.stages.count && s->best > 0.95 * before; i++)
        vary_radix(s, &r, i);
}

bool mixed_refine(search *s, const choice *around)
{
    recipe r = {.segments = choice_number(around, 1), .ports = choice_number(around, 2)};
    reason why;
    if (r.segments != COARSE_SEGMENTS || !plan_parse(around->arguments[0].text, &r.stages, &why))
        return false;
    double before = INFINITY, now;
    for (; (now = try_recipe(s, r)) < before; r.segments *= 2)
        before = now;
    return true;
}
