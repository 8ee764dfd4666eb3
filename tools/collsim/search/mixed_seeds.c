/* Seeds among mixed-radix plans. The sketch rates thousands of them. The cost model gets its best, and since those are
 * often where the sketch errs most, also plain ones of every kind. */
#include "search/families.h"
#include "search/recipe_names.h"
#include "search/recipes.h"
#include "search/sketched.h"
#include "search/skewed_seeds.h"

enum { CLIMBED_STARTS = 48, RATED_OF_EACH_KIND = 24, RATED_STARTS = 100 };
static const int SEEDED_SEGMENTS[] = {1, 2, 4, 16};

/* The recipe that no neighbour beats in the sketch, on the steepest way from this one. */
static sketched summit_from(const search *s, sketched now)
{
    for (bool better = true; better;) {
        sketched_list nearby = sketch_nearby(s, &now.r);
        if ((better = nearby.count > 0 && nearby.at[0].score < now.score))
            now = nearby.at[0];
        free(nearby.at);
    }
    return now;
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

/* With each way to deliver its messages that is worth a seed. */
static void add_start(const search *s, recipe r, sketched_list *starts)
{
    recipe in_turn = r;
    in_turn.awaited = r.stages.at[0].kind == EXCHANGE ? 0 : usual_awaited(s);
    add_sketched(s, starts, in_turn);
    r.ahead = r.segments > 1;
    add_sketched(s, starts, r);
}

static void add_starts_with_cut(const search *s, const radix_list *radixes, int leaders, int cut, recipe r,
                                sketched_list *starts)
{
    r.stages = cut_plan(s, radixes, leaders, cut, SCATTER);
    add_start(s, r, starts);
    r.ahead = r.segments > 1;
    if (cut > 0 && cut < radixes->count && r.stages.at[cut].kind == EXCHANGE) {
        recipe fused = r;
        fused.stages.at[cut].fused = true;
        add_sketched(s, starts, fused);
    }
    if ((r.ports = most_ports(s)) == 1)
        return;
    add_sketched(s, starts, r);
    r.stages = cut_plan(s, radixes, leaders, cut, BOTH_WAYS);
    add_sketched(s, starts, r);
}

/* Sorted. */
static sketched_list starts_of(const search *s, const radix_list *radixes)
{
    sketched_list starts = {0};
    recipe r = {.ports = 1, .in_flight = MESSAGES_IN_FLIGHT, .packs = true, .owners = owners_like(s, MEDIAN)};
    for (int i = 0; i < COUNT_OF(SEEDED_SEGMENTS); i++) {
        r.segments = SEEDED_SEGMENTS[i];
        for (int cut = 0; cut <= radixes->count; cut++)
            for (int leaders = 0; leaders <= cut; leaders++)
                add_starts_with_cut(s, radixes, leaders, cut, r, &starts);
    }
    sort_sketched(&starts);
    return starts;
}

typedef struct {
    sketched_list starts;  /* each factoring of the machine, cut in every way */
    sketched_list plain;   /* of those, the best of each factoring and of each number of segments */
    sketched_list summits; /* where the sketch leads from the best starts */
} seed_lists;

static void list_starts(const search *s, seed_lists *seeds)
{
    factorings all = factorings_of(s->net->layout, !s->call.commutative);
    for (int i = 0; i < all.count; i++) {
        sketched_list own = starts_of(s, &all.at[i]);
        for (int j = 0; j < own.count; j++)
            APPEND(seeds->starts) = own.at[j];
        if (own.count > 0)
            APPEND(seeds->plain) = own.at[0];
        free(own.at);
    }
    free(all.at);
    sort_sketched(&seeds->starts);
}

static seed_lists list_seeds(const search *s)
{
    seed_lists seeds = {0};
    list_starts(s, &seeds);
    for (int i = 0; i < COUNT_OF(SEEDED_SEGMENTS); i++) {
        int first = 0;
        while (first < seeds.starts.count && seeds.starts.at[first].r.segments != SEEDED_SEGMENTS[i])
            first++;
        if (first < seeds.starts.count)
            APPEND(seeds.plain) = seeds.starts.at[first];
    }
    for (int i = 0; i < MIN(seeds.starts.count, CLIMBED_STARTS); i++)
        APPEND(seeds.summits) = summit_from(s, seeds.starts.at[i]);
    sort_sketched(&seeds.plain);
    sort_sketched(&seeds.summits);
    return seeds;
}

static void try_seed(search *s, const sketched_list *list, int index)
{
    if (index >= list->count || list->at[index].score > SURELY_WORSE * list->at[0].score || search_is_spent(s))
        return;
    g_autofree char *name = recipe_name(s, list->at[index].r);
    if (name)
        search_try(s, "%s", name);
}

void mixed_seeds(search *s)
{
    int64_t allowed = s->budget - s->work, half_spent = s->work + allowed / 2;
    seed_lists seeds = list_seeds(s);
    for (int i = 0; i < RATED_OF_EACH_KIND; i++) {
        try_seed(s, &seeds.summits, i);
        try_seed(s, &seeds.plain, i);
    }
    for (int i = 0; i < RATED_STARTS && s->work < half_spent; i++)
        try_seed(s, &seeds.starts, i);
    if (seeds.starts.count == 0)
        search_try(s, "mixed");
    free(seeds.starts.at);
    free(seeds.plain.at);
    free(seeds.summits.at);
    s->budget = s->work + allowed;
    if (s->skewed)
        skewed_seeds(s);
}
