#include "schedule/pattern_cache.h"

#include <string.h>

enum {
    MOST_PATTERNS = 256,
    MOST_BYTES = 16 << 20,
    LEAST_PATTERNS = 8 /* are kept however large, or a huge communicator would work them out for every call */
};

static cached_pattern take_out(pattern_cache *cache, int index)
{
    cached_pattern *slot = &cache->entries.at[index], entry = *slot;
    cache->entries.count--;
    memmove(slot, slot + 1, (cache->entries.count - index) * sizeof entry);
    cache->bytes -= entry.bytes;
    return entry;
}

void *pattern_keep(pattern_cache *cache, cached_pattern entry)
{
    APPEND(cache->entries) = entry;
    cache->bytes += entry.bytes;
    return entry.pattern;
}

void *pattern_find(pattern_cache *cache, uint64_t key)
{
    for (int i = cache->entries.count - 1; i >= 0; i--)
        if (cache->entries.at[i].key == key)
            return pattern_keep(cache, take_out(cache, i));
    return NULL;
}

void pattern_cache_trim(pattern_cache *cache)
{
    while (cache->entries.count > (cache->bytes > MOST_BYTES ? LEAST_PATTERNS : MOST_PATTERNS)) {
        cached_pattern oldest = take_out(cache, 0);
        oldest.release(oldest.pattern);
    }
}

void pattern_cache_clear(pattern_cache *cache)
{
    for (int i = 0; i < cache->entries.count; i++)
        cache->entries.at[i].release(cache->entries.at[i].pattern);
    free(cache->entries.at);
    *cache = (pattern_cache){0};
}
