#include "runtime/schedule_cache.h"

/* A shape hashes to one set of slots, which are kept in the order of their last use. */
enum { SETS = 64, SLOTS_IN_A_SET = 4, MOST_BYTES = 8 << 20 };
enum { KEPT_AT_ONCE = 8, SEEN_SHAPES = 256 };

typedef struct cached_schedule {
    uint64_t hash;   /* between equal shapes, it tells the choices apart */
    schedule *steps; /* NULL if the slot is free */
} cached_schedule;

static uint64_t hash_of(const choice *chosen, const call_shape *call)
{
    return scramble(hash_with(chosen->key + call->count, call->unit)) + call->root;
}

static cached_schedule *set_of(const schedule_cache *cache, uint64_t hash)
{
    return &cache->slots[hash % SETS * SLOTS_IN_A_SET];
}

static void put_first(cached_schedule *set, int index, cached_schedule entry)
{
    for (; index > 0; index--)
        set[index] = set[index - 1];
    set[0] = entry;
}

schedule *schedule_cache_find(schedule_cache *cache, const choice *chosen, const call_shape *call)
{
    uint64_t hash = hash_of(chosen, call);
    if (cache->seen)
        __builtin_prefetch(&cache->seen[hash % SEEN_SHAPES]);
    cached_schedule *set = cache->slots ? set_of(cache, hash) : NULL;
    for (int i = 0; set && i < SLOTS_IN_A_SET && set[i].steps; i++)
        if (set[i].hash == hash && call_has_shape(&set[i].steps->call, call)) {
            put_first(set, i, set[i]);
            return set[0].steps;
        }
    return NULL;
}

static void empty_slot(schedule_cache *cache, cached_schedule *slot)
{
    if (slot->steps)
        cache->bytes -= schedule_own_bytes(slot->steps);
    schedule_free(slot->steps);
    slot->steps = NULL;
}

static void empty_all_slots(schedule_cache *cache)
{
    for (int i = 0; cache->slots && i < SETS * SLOTS_IN_A_SET; i++)
        empty_slot(cache, &cache->slots[i]);
}

/* Shapes that never come again would fill the cache with cold memory, so after the first few, one must come twice. */
static bool is_worth_keeping(schedule_cache *cache, uint64_t hash)
{
    if (cache->kept < KEPT_AT_ONCE) {
        cache->kept++;
        return true;
    }
    if (!cache->seen)
        cache->seen = NEW_ARRAY(uint32_t, SEEN_SHAPES);
    bool was_seen = cache->seen[hash % SEEN_SHAPES] == (uint32_t)hash;
    cache->seen[hash % SEEN_SHAPES] = (uint32_t)hash;
    return was_seen;
}

void schedule_cache_keep(schedule_cache *cache, const choice *chosen, schedule *steps)
{
    uint64_t hash = hash_of(chosen, &steps->call);
    if (!is_worth_keeping(cache, hash)) {
        schedule_free(steps);
        return;
    }
    if (cache->bytes > MOST_BYTES)
        empty_all_slots(cache);
    if (!cache->slots) {
        cache->slots = NEW_ARRAY(cached_schedule, SETS * SLOTS_IN_A_SET);
        cache->bytes += sizeof(cached_schedule) * SETS * SLOTS_IN_A_SET;
    }
    cached_schedule *set = set_of(cache, hash);
    empty_slot(cache, &set[SLOTS_IN_A_SET - 1]);
    put_first(set, SLOTS_IN_A_SET - 1, (cached_schedule){hash, steps});
    cache->bytes += schedule_own_bytes(steps);
}

void schedule_cache_free(schedule_cache *cache)
{
    empty_all_slots(cache);
    free(cache->slots);
    free(cache->seen);
    *cache = (schedule_cache){0};
}
