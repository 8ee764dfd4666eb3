/* Scatterv: each rank gets its block from the root, which alone knows all their lengths. */
#include "collectives/scatterv/scatterv.h"

#include "collectives/scatterv/algorithms.h"
#include "patterns/direct/records.h"
#include "patterns/direct/straight.h"
#include "patterns/direct/tree_view.h"
#include "patterns/origins.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {{"linear", "The root sends to every rank", .direct = move_rooted_blocks},
                                       {"knomial", "Short blocks go down a k-nomial tree, with their sizes",
                                        .parameters = {RADIX_PARAMETER, SHORT_BLOCK_PARAMETER("4KiB")},
                                        .serves = records_fit, .direct = scatterv_down_tree, .tree = &knomial_trees},
                                       {"levels", "Short blocks go down a tree that follows hosts and switches",
                                        .parameters = {RADIXES_PARAMETER, SHORT_BLOCK_PARAMETER("4KiB")},
                                        .serves = records_fit, .direct = scatterv_down_tree, .tree = &level_trees},
                                       {"deadline", "Short blocks go down the tree that ends soonest",
                                        .parameters = {SIZE_PARAMETER, GAP_PARAMETER, SHORT_BLOCK_PARAMETER("4KiB")},
                                        .serves = records_fit, .direct = scatterv_down_tree, .tree = &deadline_trees},
                                       {"spokes", "Short blocks go down a tree over all of the root's links on a torus",
                                        NEEDS_TORUS, .parameters = {SHORT_BLOCK_PARAMETER("4KiB")},
                                        .serves = records_fit, .direct = scatterv_down_tree, .tree = &spoke_trees},
                                       {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Scatterv, stand_in)(a->send.data, a->send.counts.items, a->send.displacements.items, a->send.type,
                                          (void *)a->receive.data, (int)a->receive.count, a->receive.type, a->root,
                                          a->comm);
}

const collective scatterv_collective = {"scatterv",
                                        .has_root = true,
                                        .counts = ROOT_KNOWS,
                                        .input = {ROOT_ONLY, true},
                                        .in_place = OUTPUT_IN_INPUT,
                                        .origin_of = from_the_root,
                                        .algorithms = algorithms,
                                        .call_mpi = call_mpi};

int coll_scatterv(coll_context *context, const char *name, const void *sendbuf, const int *sendcounts,
                  const int *displs, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype,
                  int root)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(displs)},
                                {recvbuf, recvtype, recvcount},
                                .root = root};
    return context_call(context, &scatterv_collective, name, &arguments);
}
