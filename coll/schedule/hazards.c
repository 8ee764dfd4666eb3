#include "schedule/hazards.h"

void hazards_read(hazards *h, span where, int step, step_list *earlier)
{
    cell_range range = intervals_isolate(&h->cells, where);
    for (int i = range.first; i < range.last; i++) {
        cell *each = &h->cells.at[i];
        if (each->value >= 0)
            APPEND(*earlier) = each->value;
        APPEND(h->readers) = (step_link){step, each->extra};
        each->extra = h->readers.count - 1;
    }
}

void hazards_write(hazards *h, span where, int step, step_list *earlier)
{
    cell_range range = intervals_isolate(&h->cells, where);
    for (int i = range.first; i < range.last; i++) {
        const cell *each = &h->cells.at[i];
        if (each->value >= 0)
            APPEND(*earlier) = each->value;
        for (int link = each->extra; link >= 0; link = h->readers.at[link].next)
            APPEND(*earlier) = h->readers.at[link].step;
    }
    intervals_assign(&h->cells, range, step);
}

bool hazards_read_since(hazards *h, span where, int since)
{
    cell_range range = intervals_isolate(&h->cells, where);
    for (int i = range.first; i < range.last; i++)
        if (h->cells.at[i].extra >= 0 && h->readers.at[h->cells.at[i].extra].step >= since)
            return true;
    return false;
}

span hazards_unwritten(hazards *h, span where)
{
    cell_range range = intervals_isolate(&h->cells, where);
    const cell *cells = h->cells.at;
    int first = range.first;
    while (first < range.last && cells[first].value >= 0)
        first++;
    int last = first;
    while (last < range.last && cells[last].value < 0)
        last++;
    return (span){cells[first].start, cells[last].start};
}

void hazards_free(hazards *h)
{
    free(h->cells.at);
    free(h->readers.at);
    *h = (hazards){0};
}
