#include "collectives/catalog.h"

#include <strings.h>

extern const collective allreduce_collective, gather_collective, gatherv_collective, aggregate_collective;

const collective *const catalog[] = {&allreduce_collective, &gather_collective, &gatherv_collective,
                                     &aggregate_collective, NULL};

const collective *catalog_find(const char *name)
{
    const collective *const *each = catalog;
    while (*each && strcasecmp((*each)->name, name) != 0)
        each++;
    return *each;
}

int catalog_index(const collective *wanted)
{
    int index = 0;
    while (catalog[index] != wanted)
        index++;
    return index;
}
