/* A priority queue of ints. The least key comes out first, and among equal keys the least item. */
#ifndef COLL_BASE_HEAP_H
#define COLL_BASE_HEAP_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    double key;
    int item;
} heap_entry;

typedef VECTOR(heap_entry) heap;

/* Without a branch, since the processor could not foresee it. */
static inline bool heap_precedes(heap_entry a, heap_entry b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.item < b.item));
}

static inline void heap_fill_hole(heap *h, int hole, heap_entry entry)
{
    for (; hole > 0 && heap_precedes(entry, h->at[(hole - 1) / 2]); hole = (hole - 1) / 2)
        h->at[hole] = h->at[(hole - 1) / 2];
    h->at[hole] = entry;
}

static inline void heap_push(heap *h, double key, int item)
{
    heap_entry entry = {key, item};
    APPEND(*h) = entry;
    heap_fill_hole(h, h->count - 1, entry);
}

/* The last entry most likely belongs near the bottom, so the hole sinks all the way before that fills it. */
static inline heap_entry heap_pop(heap *h)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): callers look at the count or the least key first */
    heap_entry least = h->at[0], last = h->at[--h->count];
    int hole = 0;
    for (int child = 1; child < h->count; hole = child, child = 2 * hole + 1) {
        child += (child + 1 < h->count) & heap_precedes(h->at[child + 1], h->at[child]);
        h->at[hole] = h->at[child];
    }
    heap_fill_hole(h, hole, last);
    return least;
}

#endif
