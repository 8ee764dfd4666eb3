/* A buffer cut into cells, each with two ints that are -1 at first. A cell ends where the next one starts. */
#ifndef COLL_SCHEDULE_INTERVALS_H
#define COLL_SCHEDULE_INTERVALS_H

#include "base/span.h"

typedef struct {
    int64_t start;
    int value, extra;
} cell;

typedef VECTOR(cell) intervals;

typedef struct {
    int first, last; /* at[last] exists, and starts at the span's end */
} cell_range;

/* Cuts cells at both ends of the span. */
cell_range intervals_isolate(intervals *map, span where);

/* Replaces the range with one cell. */
void intervals_assign(intervals *map, cell_range range, int value);

#endif
