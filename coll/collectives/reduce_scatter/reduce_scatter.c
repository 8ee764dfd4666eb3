/* Reduce-scatter: each rank gets its block of the reduction of all ranks' data. */
#include "collectives/reduce_scatter/reduce_scatter.h"

#include "patterns/origins.h"
#include "patterns/rounds/phases.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Reduce_scatter, stand_in)(a->send.data, (void *)a->receive.data, a->send.counts.items,
                                                a->send.type, a->op, a->comm);
}

const collective reduce_scatter_collective = {"reduce_scatter",
                                              .has_operator = true,
                                              .counts = ALL_KNOW,
                                              .input = {EVERY_RANK, true},
                                              .in_place = INPUT_IN_OUTPUT,
                                              .origin_of = from_all_ranks,
                                              .algorithms = one_phase_algorithms,
                                              .call_mpi = call_mpi};

int coll_reduce_scatter(coll_context *context, const char *name, const void *sendbuf, void *recvbuf,
                        const int *recvcounts, MPI_Datatype datatype, MPI_Op op)
{
    call_arguments arguments = {
        {sendbuf, datatype, 0, NUMBER_LIST(recvcounts)}, {recvbuf, datatype, 0, NUMBER_LIST(recvcounts)}, op};
    return context_call(context, &reduce_scatter_collective, name, &arguments);
}

int coll_reduce_scatter_block(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                              MPI_Datatype datatype, MPI_Op op)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op};
    return context_call(context, &reduce_scatter_collective, name, &arguments);
}
