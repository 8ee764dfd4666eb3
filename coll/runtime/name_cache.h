/* The algorithms' names that a context has read last. */
#ifndef COLL_RUNTIME_NAME_CACHE_H
#define COLL_RUNTIME_NAME_CACHE_H

#include "schedule/choice.h"

typedef struct {
    struct cached_name *names;
    unsigned names_read;
} name_cache;

/* As choice_parse. The choice is valid until the next call. */
const choice *name_cache_parse(name_cache *cache, const collective *which, const char *name, reason *why);

void name_cache_free(name_cache *cache);

#endif
