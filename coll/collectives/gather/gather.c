/* Gather: the root gets each rank's block. */
#include "collectives/gather/gather.h"

#include "patterns/origins.h"
#include "patterns/trees/along.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Gather, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                        (int)a->receive.count, a->receive.type, a->root, a->comm);
}

const collective gather_collective = {"gather",
                                      .has_root = true,
                                      .counts = EVEN_BLOCKS,
                                      .output = {ROOT_ONLY, true},
                                      .in_place = INPUT_IN_OUTPUT,
                                      .origin_of = from_each_rank,
                                      .algorithms = block_tree_algorithms,
                                      .call_mpi = call_mpi};

int coll_gather(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                void *recvbuf, int recvcount, MPI_Datatype recvtype, int root)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount}, {recvbuf, recvtype, recvcount}, .root = root};
    return context_call(context, &gather_collective, name, &arguments);
}
