/* What a context remembers of earlier calls: its own steps for each shape of call. */
#ifndef COLL_RUNTIME_SCHEDULE_CACHE_H
#define COLL_RUNTIME_SCHEDULE_CACHE_H

#include "schedule/choice.h"

typedef struct {
    struct cached_schedule *slots;
    int kept;
    uint32_t *seen; /* hashes of shapes that were not kept */
    size_t bytes;
} schedule_cache;

/* NULL if it is not there. */
schedule *schedule_cache_find(schedule_cache *cache, const choice *chosen, const call_shape *call);

/* Takes the caller's reference over. It may drop that, or its references to others. */
void schedule_cache_keep(schedule_cache *cache, const choice *chosen, schedule *steps);

void schedule_cache_free(schedule_cache *cache);

#endif
