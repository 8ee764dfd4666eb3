#include "base/memory.h"

#include <limits.h>
#include <stdio.h>

static void *must(void *memory)
{
    if (!memory) {
        fputs("libcoll: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate_zeroed(size_t count, size_t size) { return must(calloc(count ? count : 1, size)); }

void *allocate_uninitialised(size_t bytes) { return must(malloc(bytes ? bytes : 1)); }

void *grow_array(void *items, int *capacity, size_t size)
{
    if (*capacity > INT_MAX / 2)
        return must(NULL);
    *capacity = *capacity ? 2 * *capacity : 8;
    return must(realloc(items, (size_t)*capacity * size));
}
