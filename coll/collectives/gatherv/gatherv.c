/* Gatherv: the root gets each rank's block, and alone knows all their lengths. */
#include "collectives/gatherv/gatherv.h"

#include "collectives/gatherv/algorithms.h"
#include "patterns/direct/relay.h"
#include "patterns/direct/straight.h"
#include "patterns/origins.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {
    {"linear", "Every rank sends to the root", .direct = move_rooted_blocks},
    {"adaptive", "Adjacent ranges merge, and the lighter one sends", .direct = gatherv_adaptive},
    RELAY_ALGORITHMS,
    {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Gatherv, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                         a->receive.counts.items, a->receive.displacements.items, a->receive.type,
                                         a->root, a->comm);
}

const collective gatherv_collective = {"gatherv",
                                       .has_root = true,
                                       .counts = ROOT_KNOWS,
                                       .output = {ROOT_ONLY, true},
                                       .in_place = INPUT_IN_OUTPUT,
                                       .origin_of = from_each_rank,
                                       .algorithms = algorithms,
                                       .call_mpi = call_mpi};

int coll_gatherv(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                 void *recvbuf, const int *recvcounts, const int *displs, MPI_Datatype recvtype, int root)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(displs)},
                                .root = root};
    return context_call(context, &gatherv_collective, name, &arguments);
}
