#include "base/memory.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* glibc keeps the short blocks that were freed last at hand, but only for malloc. Any other request may make it sort
 * all that the program has freed, which takes longer than a short collective. So arrays that outgrow such blocks get
 * one of a medium size, and the process keeps a few of those. */
enum { SHORT_BYTES = 1024, MEDIUM_BYTES = 4096, SPARE_BLOCKS = 16 };

static _Atomic(void *) spare_blocks[SPARE_BLOCKS];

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

void *allocate_zeroed(size_t count, size_t size)
{
    if (count <= SHORT_BYTES && size <= SHORT_BYTES && count * size <= SHORT_BYTES)
        return memset(allocate_uninitialised(count * size), 0, count * size);
    return must(calloc(count ? count : 1, size));
}

static bool is_medium(size_t bytes) { return bytes > SHORT_BYTES && bytes <= MEDIUM_BYTES; }

static void *take_medium_block(void)
{
    void *block = NULL;
    for (int i = 0; i < SPARE_BLOCKS && !block; i++)
        block = spare_blocks[i] ? atomic_exchange(&spare_blocks[i], NULL) : NULL;
    return block ? block : allocate_uninitialised(MEDIUM_BYTES);
}

void recycle_array(void *items, int capacity, size_t size)
{
    for (int i = 0; i < SPARE_BLOCKS && items && is_medium(capacity * size); i++)
        if (!spare_blocks[i])
            items = atomic_exchange(&spare_blocks[i], items);
    free(items);
}

void *grow_array(void *items, int *capacity, size_t size)
{
    if (*capacity > INT_MAX / 2)
        return must(NULL);
    size_t old_bytes = *capacity * size;
    *capacity = *capacity ? 2 * *capacity : 8;
    size_t bytes = *capacity * size;
    if (bytes > MEDIUM_BYTES)
        return must(realloc(items, bytes));
    if (is_medium(bytes))
        *capacity = (int)(MEDIUM_BYTES / size);
    void *grown = is_medium(bytes) ? take_medium_block() : allocate_uninitialised(bytes);
    if (items)
        memcpy(grown, items, old_bytes);
    free(items);
    return grown;
}
