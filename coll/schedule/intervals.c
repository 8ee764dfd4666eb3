#include "schedule/intervals.h"

#include <string.h>

static int cut(intervals *map, int low, int64_t offset)
{
    for (int high = map->count - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        if (map->at[middle].start <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    if (map->at[low].start == offset)
        return low;
    APPEND(*map) = (cell){0};
    memmove(&map->at[low + 1], &map->at[low], (size_t)(map->count - 1 - low) * sizeof(cell));
    map->at[low + 1].start = offset;
    return low + 1;
}

cell_range intervals_isolate(intervals *map, span where)
{
    if (map->count == 0)
        APPEND(*map) = (cell){0, -1, -1};
    int first = cut(map, 0, where.start);
    return (cell_range){first, cut(map, first, where.end)};
}

void intervals_assign(intervals *map, cell_range range, int value)
{
    map->at[range.first].value = value;
    map->at[range.first].extra = -1;
    if (range.last == range.first + 1)
        return;
    memmove(&map->at[range.first + 1], &map->at[range.last], (size_t)(map->count - range.last) * sizeof(cell));
    map->count -= range.last - range.first - 1;
}
