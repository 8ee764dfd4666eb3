/* Alltoall: every rank has a block for each rank. */
#include "collectives/alltoall/alltoall.h"

#include "collectives/alltoall/algorithms.h"
#include "patterns/origins.h"
#include "patterns/routes/pairwise.h"
#include "patterns/routes/routes.h"
#include "patterns/trees/family.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {{"pairwise", "Every block goes straight, a few peers at a time",
                                        .parameters = {WINDOW_PARAMETER("4"), SHUFFLE_PARAMETER},
                                        .schedule = alltoall_pairwise},
                                       {"bruck", "Blocks travel their distance digit by digit, many to a message",
                                        .parameters = {DIGITS_PARAMETER}, .schedule = alltoall_bruck},
                                       {"levels", "Blocks are combined by host and by switch",
                                        .parameters = {RADIXES_PARAMETER}, .schedule = alltoall_levels},
                                       {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Alltoall, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                          (int)a->receive.count, a->receive.type, a->comm);
}

const collective alltoall_collective = {"alltoall",
                                        .counts = EVEN_BLOCKS,
                                        .input = {EVERY_RANK, true},
                                        .output = {EVERY_RANK, true},
                                        .in_place = INPUT_IN_OUTPUT,
                                        .origin_of = from_each_rank,
                                        .algorithms = algorithms,
                                        .call_mpi = call_mpi};

int coll_alltoall(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                  void *recvbuf, int recvcount, MPI_Datatype recvtype)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount}, {recvbuf, recvtype, recvcount}};
    return context_call(context, &alltoall_collective, name, &arguments);
}
