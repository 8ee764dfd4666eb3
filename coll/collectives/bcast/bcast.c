/* Broadcast: every rank gets the root's data. */
#include "collectives/bcast/bcast.h"

#include "patterns/origins.h"
#include "patterns/trees/along.h"
#include "runtime/request.h"

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    /* One side is the buffer, and the other is either the same or empty. */
    const user_buffer *own = a->receive.data ? &a->receive : &a->send;
    return MPI_OR(MPI_Bcast, stand_in)((void *)own->data, (int)own->count, own->type, a->root, a->comm);
}

const collective bcast_collective = {"bcast",
                                     .has_root = true,
                                     .counts = EVEN_BLOCKS,
                                     .input = {ROOT_ONLY},
                                     .output = {ALL_BUT_ROOT},
                                     .origin_of = from_the_root,
                                     .algorithms = rooted_sweep_algorithms,
                                     .call_mpi = call_mpi};

int coll_bcast(coll_context *context, const char *name, void *data, int count, MPI_Datatype datatype, int root)
{
    call_arguments arguments = {{data, datatype, count}, {data, datatype, count}, .root = root};
    return context_call(context, &bcast_collective, name, &arguments);
}
