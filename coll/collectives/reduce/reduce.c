/* Reduce: the root gets the reduction of all ranks' data. */
#include "collectives/reduce/reduce.h"

#include "patterns/origins.h"
#include "patterns/trees/along.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Reduce, stand_in)(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op,
                                        a->root, a->comm);
}

const collective reduce_collective = {"reduce",
                                      .has_root = true,
                                      .has_operator = true,
                                      .counts = EVEN_BLOCKS,
                                      .output = {ROOT_ONLY},
                                      .in_place = INPUT_IN_OUTPUT,
                                      .origin_of = from_all_ranks,
                                      .algorithms = rooted_sweep_algorithms,
                                      .call_mpi = call_mpi};

int coll_reduce(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                MPI_Datatype datatype, MPI_Op op, int root)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op, root};
    return context_call(context, &reduce_collective, name, &arguments);
}
