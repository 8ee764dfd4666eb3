/* Alltoallv: every rank has a block for each rank, whose length only the two know. */
#include "collectives/alltoallv/alltoallv.h"

#include "collectives/alltoallv/algorithms.h"
#include "patterns/direct/records.h"
#include "patterns/origins.h"
#include "patterns/routes/pairwise.h"
#include "patterns/routes/routes.h"
#include "patterns/trees/family.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {
    {"pairwise", "Every block that is not empty goes straight, a few peers at a time",
     .parameters = {WINDOW_PARAMETER("8"), SHUFFLE_PARAMETER}, .direct = alltoallv_pairwise},
    {"bruck", "Short blocks travel their distance digit by digit, with their sizes",
     .parameters = {DIGITS_PARAMETER, SHORT_BLOCK_PARAMETER("512"), WINDOW_PARAMETER("8")}, .serves = records_fit,
     .direct = alltoallv_bruck},
    {"levels", "Short blocks are combined by host and by switch, with their sizes",
     .parameters = {RADIXES_PARAMETER, SHORT_BLOCK_PARAMETER("512"), WINDOW_PARAMETER("8")}, .serves = records_fit,
     .direct = alltoallv_levels},
    {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Alltoallv, stand_in)(a->send.data, a->send.counts.items, a->send.displacements.items,
                                           a->send.type, (void *)a->receive.data, a->receive.counts.items,
                                           a->receive.displacements.items, a->receive.type, a->comm);
}

const collective alltoallv_collective = {"alltoallv",
                                         .counts = PAIRS_KNOW,
                                         .input = {EVERY_RANK, true},
                                         .output = {EVERY_RANK, true},
                                         .in_place = INPUT_IN_OUTPUT,
                                         .origin_of = from_each_rank,
                                         .algorithms = algorithms,
                                         .call_mpi = call_mpi};

int coll_alltoallv(coll_context *context, const char *name, const void *sendbuf, const int *sendcounts,
                   const int *sdispls, MPI_Datatype sendtype, void *recvbuf, const int *recvcounts, const int *rdispls,
                   MPI_Datatype recvtype)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(sdispls)},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(rdispls)}};
    return context_call(context, &alltoallv_collective, name, &arguments);
}
