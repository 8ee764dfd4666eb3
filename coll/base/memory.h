/* Bookkeeping memory. Running out of it aborts: a rank that left a collective early would hang the others. */
#ifndef COLL_BASE_MEMORY_H
#define COLL_BASE_MEMORY_H

#include <stdint.h>
#include <stdlib.h>

__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *allocate_uninitialised(size_t bytes);
__attribute__((returns_nonnull)) void *grow_array(void *items, int *capacity, size_t size);

/* Such functions lie side by side, on as few pages as can be. */
#define ON_EVERY_CALL __attribute__((hot))

#define NEW_ARRAY(type, count) ((type *)allocate_zeroed(count, sizeof(type)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define VECTOR(type)     \
    struct {             \
        type *at;        \
        int count, room; \
    }

/* An lvalue for a new last item. */
#define APPEND(vector)                                                                                              \
    (*((vector).count >= (vector).room ? (vector).at = grow_array((vector).at, &(vector).room, sizeof *(vector).at) \
                                       : (vector).at,                                                               \
       &(vector).at[(vector).count++]))

/* As free, for a vector that only APPEND has grown. The next one may get its memory. */
void recycle_array(void *items, int capacity, size_t size);
#define RECYCLE(vector) recycle_array((vector).at, (vector).room, sizeof *(vector).at)

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For qsort and its like. */
static inline int ascending_int64(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}
static inline int ascending_double(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

#endif
