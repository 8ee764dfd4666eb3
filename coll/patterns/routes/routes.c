/* Works a rank's itinerary out from a router. Both ends of a message list its blocks by sender and receiver. */
#include "patterns/routes/routes.h"

#include "patterns/routes/router.h"

#include <string.h>

typedef struct {
    block_ends ends;
    int number;
    int turn; /* how many positions away its next or last holder is */
} held_block;

typedef VECTOR(held_block) held_list;

typedef struct {
    router r;
    int position;
    itinerary *own;
    held_list held, moving, sorted;
    block_list listed;
    int *tally; /* one for each position, and one more */
} planner;

typedef struct {
    int count;
    itinerary *of_rank;
} cached_itineraries;

typedef enum { BY_RECEIVER, BY_SENDER, BY_TURN } sort_key;

static int key_of(const held_block *each, sort_key key)
{
    return key == BY_RECEIVER ? each->ends.to : key == BY_SENDER ? each->ends.from : each->turn;
}

/* A radix sort, since all ranks together sort p² blocks in each stage. */
static void sort_moving(planner *p)
{
    int ranks = p->r.row.size;
    for (sort_key key = BY_RECEIVER; key <= BY_TURN; key++) {
        memset(p->tally, 0, (ranks + 1) * sizeof(int));
        for (int i = 0; i < p->moving.count; i++)
            p->tally[key_of(&p->moving.at[i], key) + 1]++;
        for (int i = 0; i < ranks; i++)
            p->tally[i + 1] += p->tally[i];
        for (p->sorted.count = 0; p->sorted.count < p->moving.count;)
            APPEND(p->sorted) = (held_block){0};
        for (int i = 0; i < p->moving.count; i++)
            p->sorted.at[p->tally[key_of(&p->moving.at[i], key)]++] = p->moving.at[i];
        held_list emptied = p->moving;
        p->moving = p->sorted;
        p->sorted = emptied;
    }
}

/* Adds the moving block to the last message, or starts one. */
static void add_to_message(planner *p, int index, route_message first)
{
    const held_block *each = &p->moving.at[index];
    if (index == 0 || each->turn != p->moving.at[index - 1].turn) {
        first.turn = each->turn;
        first.peer = p->r.row.rank[wrap(p->position + (first.sends ? each->turn : -each->turn), p->r.row.size)];
        APPEND(p->own->messages) = first;
    }
    p->own->messages.at[p->own->messages.count - 1].count++;
}

static int positions_on(const planner *p, int from, int to) { return to - from + (to < from ? p->r.row.size : 0); }

static void plan_sends(planner *p, int stage)
{
    int kept = 0;
    p->moving.count = 0;
    for (int i = 0; i < p->held.count; i++) {
        held_block each = p->held.at[i];
        each.turn = positions_on(p, p->position, p->r.holder(&p->r, stage + 1, each.ends));
        if (each.turn == 0)
            p->held.at[kept++] = each;
        else
            APPEND(p->moving) = each;
    }
    p->held.count = kept;
    sort_moving(p);
    for (int i = 0; i < p->moving.count; i++) {
        add_to_message(p, i, (route_message){stage, .sends = true, .first = p->own->sent.count});
        APPEND(p->own->sent) = p->moving.at[i].number;
    }
}

static void plan_receives(planner *p, int stage)
{
    p->listed.count = p->moving.count = 0;
    p->r.list_held(&p->r, stage + 1, p->position, &p->listed);
    for (int i = 0; i < p->listed.count; i++) {
        int turn = positions_on(p, p->r.holder(&p->r, stage, p->listed.at[i]), p->position);
        if (turn > 0)
            APPEND(p->moving) = (held_block){p->listed.at[i], .turn = turn};
    }
    sort_moving(p);
    for (int i = 0; i < p->moving.count; i++) {
        add_to_message(p, i, (route_message){stage, .sends = false, .first = p->own->blocks});
        APPEND(p->held) = (held_block){p->moving.at[i].ends, p->own->blocks++};
    }
}

static void plan_itinerary(planner *p)
{
    const lineup *row = &p->r.row;
    *p->own = (itinerary){.delivered = NEW_ARRAY(int, row->size), .stages = p->r.stages, .blocks = row->size};
    p->held.count = 0;
    for (int to = 0; to < row->size; to++)
        APPEND(p->held) = (held_block){{p->position, to}, row->rank[to]};
    for (int stage = 0; stage < p->r.stages; stage++) {
        plan_sends(p, stage);
        plan_receives(p, stage);
    }
    for (int i = 0; i < p->held.count; i++)
        p->own->delivered[row->rank[p->held.at[i].ends.from]] = p->held.at[i].number;
}

static void planner_free(planner *p)
{
    for (int i = 0; i <= p->r.stages; i++)
        free(p->r.group[i]);
    lineup_free(&p->r.row);
    free(p->held.at);
    free(p->moving.at);
    free(p->sorted.at);
    free(p->listed.at);
    free(p->tally);
}

static void release_itineraries(void *pattern)
{
    cached_itineraries *cached = pattern;
    for (itinerary *each = cached->of_rank; each < cached->of_rank + cached->count; each++) {
        free(each->messages.at);
        free(each->sent.at);
        free(each->delivered);
    }
    free(cached->of_rank);
    free(cached);
}

const itinerary *itineraries_for(pattern_cache *patterns, const layout *where, const choice *chosen, routing how,
                                 span ranks)
{
    uint64_t key = hash_with(chosen->key, ranks.start);
    cached_itineraries *cached = pattern_find(patterns, key);
    if (cached)
        return cached->of_rank;
    cached = NEW_ARRAY(cached_itineraries, 1);
    *cached = (cached_itineraries){span_length(ranks), NEW_ARRAY(itinerary, span_length(ranks))};
    planner p = {.r = {.row = lineup_new(where, 0, false)}, .tally = NEW_ARRAY(int, where->ranks + 1)};
    (how == BY_DISTANCE ? route_by_distance : route_by_groups)(&p.r, choice_argument(chosen, "radix"));
    size_t bytes = 0;
    for (; p.position < where->ranks; p.position++) {
        int rank = p.r.row.rank[p.position];
        if (rank < ranks.start || rank >= ranks.end)
            continue;
        p.own = &cached->of_rank[rank - ranks.start];
        plan_itinerary(&p);
        bytes += p.own->blocks * sizeof(int);
    }
    planner_free(&p);
    pattern_keep(patterns, (cached_pattern){key, cached, bytes, release_itineraries});
    return cached->of_rank;
}
