/* Patterns that take time in proportion to the communicator to work out, such as trees. One pattern serves many counts
 * and roots, so that a new call costs a rank only its own steps. A cache serves one layout. */
#ifndef COLL_SCHEDULE_PATTERN_CACHE_H
#define COLL_SCHEDULE_PATTERN_CACHE_H

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t key; /* a hash of all that it depends on */
    void *pattern;
    size_t bytes; /* roughly */
    void (*release)(void *pattern);
} cached_pattern;

typedef struct {
    VECTOR(cached_pattern) entries; /* the one used last comes last */
    size_t bytes;
} pattern_cache;

/* NULL if it is not there. */
void *pattern_find(pattern_cache *cache, uint64_t key);

/* Takes the pattern over, and returns it. */
void *pattern_keep(pattern_cache *cache, cached_pattern entry);

/* Patterns stay valid until one of these. The first drops the oldest of a cache that has outgrown its limits. */
void pattern_cache_trim(pattern_cache *cache);
void pattern_cache_clear(pattern_cache *cache);

#endif
