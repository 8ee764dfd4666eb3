/* Allgatherv: every rank gets each rank's block, and knows all their lengths. */
#include "collectives/allgatherv/allgatherv.h"

#include "patterns/origins.h"
#include "patterns/rounds/phases.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Allgatherv, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                            a->receive.counts.items, a->receive.displacements.items, a->receive.type,
                                            a->comm);
}

const collective allgatherv_collective = {"allgatherv",
                                          .counts = ALL_KNOW,
                                          .output = {EVERY_RANK, true},
                                          .in_place = INPUT_IN_OUTPUT,
                                          .origin_of = from_each_rank,
                                          .algorithms = one_phase_algorithms,
                                          .call_mpi = call_mpi};

int coll_allgatherv(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                    void *recvbuf, const int *recvcounts, const int *displs, MPI_Datatype recvtype)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(displs)}};
    return context_call(context, &allgatherv_collective, name, &arguments);
}
