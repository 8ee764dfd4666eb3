#include "search/sketched.h"

#include "patterns/rounds/phases.h"
#include "search/recipes.h"

#include <math.h>

/* Times the messages in flight that keep a round busy. With many more, short ones would all start at once. But where
 * the same two ranks scatter and gather, one segment's scatter must not wait for an earlier one's gather. */
enum { SPARE_IN_FLIGHT = 2, SPARE_IN_FLIGHT_BOTH_WAYS = 8 };

/* What a plan with the most messages allowed must gain, since it is slow to simulate. */
static const double HANDICAP_AT_LIMIT = 0.1;

/* Left alone, segments share the links and end in bunches. So each round awaits only as many as keep its links busy. */
static void keep_in_step(const search *s, recipe *r, int in_flight)
{
    const collective *c = s->call.collective;
    int spare = needs_scatter(c) && needs_gather(c) && !c->has_root ? SPARE_IN_FLIGHT_BOTH_WAYS : SPARE_IN_FLIGHT;
    r->awaited = 0;
    r->ahead = in_flight / 2;
    r->in_flight = search_plays_fair(s) ? MESSAGES_IN_FLIGHT : MIN(spare * in_flight, MOST_IN_FLIGHT);
}

static uint64_t key_of(const recipe *r)
{
    uint64_t key = hash_with(hash_with(r->segments, r->ports), hash_with(r->awaited, 2 * r->ahead + r->packs));
    key = hash_with(key, r->owners);
    for (const stage *each = r->stages.at; each < r->stages.at + r->stages.count; each++)
        key = hash_with(hash_with(hash_with(key, 2 * each->kind + each->fused), each->radix), each->lanes);
    return key;
}

void add_sketched(const search *s, sketched_list *list, recipe r)
{
    if (!recipe_is_allowed(s, &r))
        return;
    sketch_complete(s->sketch, &r.stages);
    rough_cost cost = sketch_cost(s->sketch, &r, search_plays_fair(s) ? MESSAGES_IN_FLIGHT : MOST_IN_FLIGHT);
    double burden = cost.messages / (double)affordable_messages(s->call);
    r.in_flight = r.in_flight < MESSAGES_IN_FLIGHT || !r.packs ? r.in_flight : cost.in_flight;
    if (r.segments > 1 && r.packs && (r.ahead > 0 || recipe_is_projected(s, &r)))
        keep_in_step(s, &r, cost.in_flight);
    if (isfinite(cost.time) && burden <= 1)
        APPEND(*list) = (sketched){r, cost.time * (1 + HANDICAP_AT_LIMIT * burden), key_of(&r)};
}

static int by_score(const void *left, const void *right)
{
    const sketched *a = left, *b = right;
    return a->score != b->score ? COMPARE(a->score, b->score) : COMPARE(a->key, b->key);
}

void sort_sketched(sketched_list *list)
{
    if (list->count > 1)
        qsort(list->at, list->count, sizeof *list->at, by_score);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (kept == 0 || list->at[i].key != list->at[kept - 1].key)
            list->at[kept++] = list->at[i];
    list->count = kept;
}

sketched_list sketch_nearby(const search *s, const recipe *around)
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
