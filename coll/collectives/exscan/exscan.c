/* Exscan: each rank but the first gets the reduction of the data of the ranks before it. */
#include "collectives/exscan/exscan.h"

#include "patterns/rounds/prefix.h"
#include "runtime/request.h"

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)call, (void)block;
    return (block_origin){0, rank, 0};
}

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Exscan, stand_in)(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op,
                                        a->comm);
}

const collective exscan_collective = {"exscan",
                                      .has_operator = true,
                                      .counts = EVEN_BLOCKS,
                                      .in_place = INPUT_IN_OUTPUT,
                                      .origin_of = origin_of,
                                      .algorithms = prefix_algorithms,
                                      .call_mpi = call_mpi};

int coll_exscan(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                MPI_Datatype datatype, MPI_Op op)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op};
    return context_call(context, &exscan_collective, name, &arguments);
}
