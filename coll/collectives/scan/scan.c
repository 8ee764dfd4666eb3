/* Scan: each rank gets the reduction of its own data and that of the ranks before it. */
#include "collectives/scan/scan.h"

#include "patterns/rounds/prefix.h"
#include "runtime/request.h"

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)call, (void)block;
    return (block_origin){0, rank + 1, 0};
}

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Scan, stand_in)(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op,
                                      a->comm);
}

const collective scan_collective = {"scan",
                                    .has_operator = true,
                                    .counts = EVEN_BLOCKS,
                                    .in_place = INPUT_IN_OUTPUT,
                                    .origin_of = origin_of,
                                    .algorithms = prefix_algorithms,
                                    .call_mpi = call_mpi};

int coll_scan(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
              MPI_Datatype datatype, MPI_Op op)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op};
    return context_call(context, &scan_collective, name, &arguments);
}
