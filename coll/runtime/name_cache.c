#include "runtime/name_cache.h"

#include <string.h>

enum { CACHED_NAMES = 16 };

typedef struct cached_name {
    char name[MAX_NAME_LENGTH];
    choice chosen;
} cached_name;

const choice *name_cache_parse(name_cache *cache, const collective *which, const char *name, reason *why)
{
    if (!cache->names)
        cache->names = NEW_ARRAY(cached_name, CACHED_NAMES);
    for (const cached_name *each = cache->names; each < cache->names + CACHED_NAMES; each++)
        if (each->chosen.collective == which && strcmp(each->name, name) == 0)
            return &each->chosen;
    choice chosen;
    if (!choice_parse(which, name, &chosen, why))
        return NULL;
    cached_name *oldest = &cache->names[cache->names_read++ % CACHED_NAMES];
    oldest->chosen = chosen;
    if (strlen(name) < sizeof oldest->name)
        snprintf(oldest->name, sizeof oldest->name, "%s", name);
    else
        choice_name(&chosen, oldest->name);
    return &oldest->chosen;
}

void name_cache_free(name_cache *cache)
{
    free(cache->names);
    *cache = (name_cache){0};
}
