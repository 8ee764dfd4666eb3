#include "collectives/catalog.h"

#include "collectives/aggregate/aggregate.h"
#include "collectives/allgather/allgather.h"
#include "collectives/allgatherv/allgatherv.h"
#include "collectives/allreduce/allreduce.h"
#include "collectives/alltoall/alltoall.h"
#include "collectives/alltoallv/alltoallv.h"
#include "collectives/barrier/barrier.h"
#include "collectives/bcast/bcast.h"
#include "collectives/exscan/exscan.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "collectives/reduce/reduce.h"
#include "collectives/reduce_scatter/reduce_scatter.h"
#include "collectives/scan/scan.h"
#include "collectives/scatter/scatter.h"
#include "collectives/scatterv/scatterv.h"

#include <strings.h>

const collective *const catalog[] = {
    &allreduce_collective,
    &gather_collective,
    &gatherv_collective,
    &aggregate_collective,
    &barrier_collective,
    &reduce_collective,
    &bcast_collective,
    &scatter_collective,
    &scatterv_collective,
    &allgather_collective,
    &allgatherv_collective,
    &reduce_scatter_collective,
    &alltoall_collective,
    &alltoallv_collective,
    &scan_collective,
    &exscan_collective,
    NULL,
};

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
