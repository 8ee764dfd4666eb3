/* What a context remembers of earlier calls: the names that it has read, and its own steps for each shape of call. */
#ifndef COLL_RUNTIME_SCHEDULE_CACHE_H
#define COLL_RUNTIME_SCHEDULE_CACHE_H

#include "schedule/choice.h"

typedef struct {
    struct cached_schedule *slots;
    int kept;
    uint32_t *seen; /* hashes of shapes that were not kept */
    size_t bytes;
    struct cached_name *names;
    unsigned names_read;
} schedule_cache;

/* NULL if it is not there. */
schedule *schedule_cache_find(schedule_cache *cache, const choice *chosen, const call_shape *call);

/* Takes the caller's reference over. It may drop that, or its references to others. */
void schedule_cache_keep(schedule_cache *cache, const choice *chosen, schedule *steps);

/* As choice_parse. The choice is valid until the next call. */
const choice *schedule_cache_parse(schedule_cache *cache, const collective *which, const char *name, reason *why);

void schedule_cache_free(schedule_cache *cache);

#endif
