/* Seeds and neighbours among mixed-radix plans. The sketch rates thousands of them, and the cost model its best. */
#include "patterns/rounds/pipeline.h"
#include "search/families.h"
#include "search/radixes.h"
#include "search/recipe_names.h"
#include "search/recipes.h"
#include "search/skewed_seeds.h"

#include <math.h>

enum { CLIMBED_STARTS = 48, RATED_SUMMITS = 24, RATED_STARTS = 12, AWAITED_STEP = 4, MOST_SEEDED_SEGMENTS = 16 };

/* The sketch is trusted to within the first factor between neighbours, and the second between any two plans. */
static const double SURELY_WORSE_NEIGHBOUR = 1.2, SURELY_WORSE = 1.8;
/* After this gain, the neighbours of the better plan are the ones worth the budget. */
static const double CLEAR_GAIN = 0.98;
/* What a plan with the most messages allowed must gain, since it is slow to simulate. */
static const double HANDICAP_AT_LIMIT = 0.1;

typedef struct {
    recipe r;
    double score;
    uint64_t key;
} sketched;

typedef VECTOR(sketched) sketched_list;

/* What the longest path holds, rounded up to a power of two. 0 if the data is too short for a limit to matter. */
static int usual_awaited(const search *s)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double held = path.latency * path.bandwidth + search_least_piece(s);
    double blocks = longest_buffer_blocks(s->call.collective, s->call.ranks),
           bytes = blocks * s->call.count * s->call.unit;
    bool matters = !search_plays_fair(s) && 2 * held < fmin(bytes, (double)MAX_MESSAGE_BYTES / AWAITED_STEP);
    return matters ? 1 << (int)ceil(log2(held)) : 0;
}

static bool is_projected(const search *s, const recipe *r)
{
    return s->projects && is_worth_projecting(s->call.ranks, r->segments);
}

/* Left alone, segments share the links and end in bunches. So each round awaits only as many as keep its links busy. */
static void keep_in_step(const search *s, recipe *r, int in_flight)
{
    r->awaited = 0;
    r->ahead = in_flight / 2;
    r->in_flight = search_plays_fair(s) ? MESSAGES_IN_FLIGHT : MIN(2 * in_flight, MOST_IN_FLIGHT);
}

static uint64_t key_of(const recipe *r)
{
    uint64_t key = hash_with(hash_with(r->segments, r->ports), hash_with(r->awaited, 2 * r->ahead + r->packs));
    for (const stage *each = r->stages.at; each < r->stages.at + r->stages.count; each++)
        key = hash_with(hash_with(hash_with(key, 2 * each->kind + each->fused), each->radix), each->lanes);
    return key;
}

static void add_sketched(search *s, sketched_list *list, recipe r)
{
    if (!recipe_is_allowed(s, &r))
        return;
    sketch_complete(s->sketch, &r.stages);
    rough_cost cost = sketch_cost(s->sketch, &r, search_plays_fair(s) ? MESSAGES_IN_FLIGHT : MOST_IN_FLIGHT);
    double burden = cost.messages / (double)affordable_messages(s->call);
    r.in_flight = r.in_flight < MESSAGES_IN_FLIGHT || !r.packs ? r.in_flight : cost.in_flight;
    if (r.segments > 1 && r.packs && (r.ahead > 0 || is_projected(s, &r)))
        keep_in_step(s, &r, cost.in_flight);
    if (isfinite(cost.time) && burden <= 1)
        APPEND(*list) = (sketched){r, cost.time * (1 + HANDICAP_AT_LIMIT * burden), key_of(&r)};
}

static int by_score(const void *left, const void *right)
{
    const sketched *a = left, *b = right;
    return a->score != b->score ? COMPARE(a->score, b->score) : COMPARE(a->key, b->key);
}

/* Best first, and each once. */
static void sort_sketched(sketched_list *list)
{
    if (list->count > 1)
        qsort(list->at, list->count, sizeof *list->at, by_score);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (kept == 0 || list->at[i].key != list->at[kept - 1].key)
            list->at[kept++] = list->at[i];
    list->count = kept;
}

static sketched_list sketch_nearby(search *s, const recipe *around)
{
    recipe_list nearby = {0};
    sketched_list rated = {0};
    add_nearby_recipes(s, around, &nearby);
    for (int i = 0; i < nearby.count; i++)
        add_sketched(s, &rated, nearby.at[i]);
    free(nearby.at);
    sort_sketched(&rated);
    return rated;
}

/* The recipe that no neighbour beats in the sketch, on the steepest way from this one. */
static sketched summit_from(search *s, sketched now)
{
    for (bool better = true; better;) {
        sketched_list nearby = sketch_nearby(s, &now.r);
        if ((better = nearby.count > 0 && nearby.at[0].score < now.score))
            now = nearby.at[0];
        free(nearby.at);
    }
    return now;
}

static void try_first(search *s, const sketched_list *list, int count)
{
    for (int i = 0; i < MIN(count, list->count) && list->at[i].score <= SURELY_WORSE * list->at[0].score; i++)
        try_recipe(s, list->at[i].r);
}

/* The first `leaders` stages reduce to one rank, those up to `cut` scatter, and the rest exchange or have leaders. */
static plan cut_plan(const search *s, const radix_list *radixes, int leaders, int cut, stage_kind scatter)
{
    plan stages = {radixes->count};
    for (int i = 0; i < stages.count; i++) {
        bool exchanges = i >= cut && !s->call.collective->has_root, shares = i >= leaders && i < cut;
        stages.at[i] = (stage){exchanges ? EXCHANGE
                               : shares  ? scatter
                                         : SCATTER,
                               radixes->at[i], exchanges || shares ? ALL_LANES : 1};
    }
    return stages;
}

static void add_starts(search *s, const radix_list *radixes, sketched_list *starts)
{
    for (int cut = 0; cut <= radixes->count; cut++)
        for (int leaders = 0; leaders <= cut; leaders++)
            for (int segments = 1; segments <= MOST_SEEDED_SEGMENTS; segments *= FEW_SEGMENTS) {
                recipe r = {cut_plan(s, radixes, leaders, cut, SCATTER), segments, 1, MESSAGES_IN_FLIGHT,
                            .packs = true};
                r.awaited = cut > leaders ? usual_awaited(s) : 0;
                add_sketched(s, starts, r);
                r.awaited = 0;
                r.ahead = segments > 1;
                add_sketched(s, starts, r);
                if (cut > 0 && cut < radixes->count && r.stages.at[cut].kind == EXCHANGE) {
                    recipe fused = r;
                    fused.stages.at[cut].fused = true;
                    add_sketched(s, starts, fused);
                }
                if ((r.ports = most_ports(s)) == 1)
                    continue;
                add_sketched(s, starts, r);
                r.stages = cut_plan(s, radixes, leaders, cut, BOTH_WAYS);
                add_sketched(s, starts, r);
            }
}

void mixed_seeds(search *s)
{
    int64_t allowed = s->budget - s->work;
    factorings all = factorings_of(s->net->layout, !s->call.commutative);
    sketched_list starts = {0}, summits = {0};
    for (int i = 0; i < all.count; i++)
        add_starts(s, &all.at[i], &starts);
    sort_sketched(&starts);
    for (int i = 0; i < MIN(starts.count, CLIMBED_STARTS); i++)
        APPEND(summits) = summit_from(s, starts.at[i]);
    sort_sketched(&summits);
    try_first(s, &summits, RATED_SUMMITS / 4);
    try_first(s, &starts, RATED_STARTS);
    try_first(s, &summits, RATED_SUMMITS);
    if (starts.count == 0)
        search_try(s, "mixed");
    free(all.at);
    free(starts.at);
    free(summits.at);
    s->budget = s->work + allowed;
    if (s->skewed)
        skewed_seeds(s);
}

/* The sketch knows little of these. */
static void vary_delivery(search *s, const recipe *around)
{
    recipe options[] = {*around, *around, *around, *around, *around, *around, *around, *around};
    options[0].packs ^= has_block_per_rank(s->call.collective);
    options[1].ahead = around->ahead / 2 + (around->ahead == 0);
    options[2].ahead *= 2;
    options[3].awaited = around->awaited > 0 ? 0 : usual_awaited(s);
    if (around->ahead == 0) {
        options[4].in_flight /= 2;
        options[5].in_flight *= search_plays_fair(s) ? 1 : 2;
        options[6].awaited = around->awaited > 0 ? around->awaited / AWAITED_STEP : AWAITED_STEP * usual_awaited(s);
        options[7].awaited = (int)MIN((int64_t)AWAITED_STEP * around->awaited, MAX_MESSAGE_BYTES);
    }
    for (int i = 0; i < COUNT_OF(options); i++)
        try_recipe(s, options[i]);
}

/* The sketch is no judge of how well segments overlap. True if another number of them is clearly better. */
static bool vary_segments(search *s, const recipe *around)
{
    double own = try_recipe(s, *around), best = own;
    for (int doubles = 1; doubles >= 0 && best == own; doubles--) {
        recipe next = *around;
        next.ahead = MAX(next.ahead, 1);
        for (bool gains = true; gains;) {
            sketched_list allowed = {0};
            next.segments = doubles ? 2 * next.segments : next.segments / 2;
            add_sketched(s, &allowed, next);
            double score = allowed.count > 0 ? try_recipe(s, allowed.at[0].r) : INFINITY;
            gains = score < best;
            best = fmin(best, score);
            free(allowed.at);
        }
    }
    return best < CLEAR_GAIN * own;
}

void mixed_neighbours(search *s, const choice *around)
{
    recipe r = recipe_of(around);
    sketched_list own = {0};
    if (s->net->layout->ranks > 1)
        add_sketched(s, &own, r);
    if (own.count == 0)
        return;
    double before = s->best;
    if (vary_segments(s, &r))
        return;
    if (!is_projected(s, &r))
        vary_delivery(s, &r);
    sketched_list nearby = sketch_nearby(s, &r);
    for (int i = 0; i < nearby.count && s->best > CLEAR_GAIN * before; i++)
        if (nearby.at[i].score <= SURELY_WORSE_NEIGHBOUR * own.at[0].score)
            try_recipe(s, nearby.at[i].r);
    free(nearby.at);
    free(own.at);
}
