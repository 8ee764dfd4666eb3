/* The arguments of any collective in any of MPI's bindings, in one form. Those that MPI ignores on a rank are never
 * looked at, so they may hold anything. */
#ifndef COLL_RUNTIME_ARGUMENTS_H
#define COLL_RUNTIME_ARGUMENTS_H

#include "schedule/collective.h"

#include <mpi.h>

/* An array of int, or of the 64-bit numbers that the large-count calls take. */
typedef struct {
    const void *items;
    size_t width; /* 0 if the call has no such array */
} number_list;

#define NUMBER_LIST(array) ((number_list){(array), sizeof *(array)})

static inline int64_t number_at(number_list list, int index)
{
    return list.width == sizeof(int) ? ((const int *)list.items)[index] : ((const int64_t *)list.items)[index];
}

typedef struct {
    const void *data; /* may be MPI_IN_PLACE or MPI_BOTTOM */
    MPI_Datatype type;
    int64_t count;             /* elements in each block, unless there are `counts` */
    number_list counts;        /* by rank; a buffer of one block takes the rank's own */
    number_list displacements; /* by rank; without them blocks follow each other */
} user_buffer;

/* Where MPI takes one buffer, count or type for both sides, both sides have it. */
struct call_arguments {
    user_buffer send, receive;
    MPI_Op op;
    int root;
    MPI_Comm comm; /* read only by a descriptor's call_mpi, which takes only counts and lists of int */

    bool keeps_order;            /* even if the operator says that it commutes */
    bool library_takes_operator; /* on this type, although the standard does not */
    bool only_mpi_reaches_data;  /* the buffers may be a device's */
};

/* For call_mpi: the MPI function, or what stands in for it. */
#define MPI_OR(mpi_function, stand_in) ((stand_in) ? (__typeof__(&(mpi_function)))(stand_in) : (mpi_function))

#endif
