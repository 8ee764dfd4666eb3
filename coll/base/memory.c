#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static void *must(void *memory)
{
    if (!memory) {
        fputs("libcoll: out of memory\n", stderr);
        abort();
    }
    return memory;
}

/* If it were inlined, the compiler would make calloc of it and the memset below. */
__attribute__((noinline)) void *allocate_uninitialised(size_t bytes) { return must(malloc(bytes ? bytes : 1)); }

/* In glibc only malloc takes the short blocks that were freed last, which are the ones in the cache. */
void *allocate_zeroed(size_t count, size_t size)
{
    enum { SHORT_BYTES = 1024 };
    if (count <= SHORT_BYTES && size <= SHORT_BYTES && count * size <= SHORT_BYTES)
        return memset(allocate_uninitialised(count * size), 0, count * size);
    return must(calloc(count ? count : 1, size));
}

void *grow_array(void *items, int *capacity, size_t size)
{
    if (*capacity > INT_MAX / 2)
        return must(NULL);
    *capacity = *capacity ? 2 * *capacity : 8;
    return must(realloc(items, (size_t)*capacity * size));
}
