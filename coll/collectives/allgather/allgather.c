/* Allgather: every rank gets each rank's block. */
#include "collectives/allgather/allgather.h"

#include "patterns/origins.h"
#include "patterns/rounds/phases.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Allgather, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                           (int)a->receive.count, a->receive.type, a->comm);
}

const collective allgather_collective = {"allgather",
                                         .counts = EVEN_BLOCKS,
                                         .output = {EVERY_RANK, true},
                                         .in_place = INPUT_IN_OUTPUT,
                                         .origin_of = from_each_rank,
                                         .algorithms = one_phase_algorithms,
                                         .call_mpi = call_mpi};

int coll_allgather(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                   void *recvbuf, int recvcount, MPI_Datatype recvtype)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount}, {recvbuf, recvtype, recvcount}};
    return context_call(context, &allgather_collective, name, &arguments);
}
