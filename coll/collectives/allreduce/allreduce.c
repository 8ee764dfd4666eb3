/* Allreduce: every rank gets the reduction of all ranks' data. */
#include "collectives/allreduce/allreduce.h"

#include "collectives/allreduce/algorithms.h"
#include "patterns/openmpi/rows.h"
#include "patterns/origins.h"
#include "patterns/rounds/butterfly.h"
#include "patterns/rounds/mixed.h"
#include "patterns/rounds/phases.h"
#include "patterns/trees/along.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {
    {"recursive_doubling", "Ranks 1, 2, 4, ... apart swap all their data", .schedule = run_recursive_doubling},
    {"rabenseifner", "Reduce-scatter by halving, allgather by doubling", .schedule = allreduce_rabenseifner},
    {"ring", "Reduce-scatter and allgather round a ring", NEEDS_COMMUTATIVE, .schedule = run_ring},
    {"segmented_ring", "The ring, in pipelined segments", NEEDS_COMMUTATIVE,
     .parameters = {RING_SEGMENT_PARAMETER, IN_FLIGHT_PARAMETER}, .schedule = run_segmented_ring},
    {"reduce_bcast", "Up a binomial tree and down again", .schedule = sweep_trees, .tree = &knomial_trees},
    {"circulant", "Reduce-scatter and allgather in ⌈lg p⌉ rounds each, for any p", NEEDS_COMMUTATIVE,
     .parameters = {SKIPS_PARAMETER}, .schedule = run_circulant},
    {"bine", "Halving and doubling between ranks 1, -1, 3, -5, ... apart", NEEDS_COMMUTATIVE, .on_request = true,
     .schedule = allreduce_bine},
    {"double_tree", "Two pipelined binary trees that keep rank order",
     .parameters = {SEGMENTS_PARAMETER("8"), IN_FLIGHT_PARAMETER}, .schedule = sweep_trees, .tree = &double_trees},
    {"fitted_tree", "A pipelined tree of hosts, fitted to unequal links", NEEDS_COMMUTATIVE,
     .parameters = {SEGMENTS_PARAMETER("8"), IN_FLIGHT_PARAMETER}, .schedule = sweep_trees, .tree = &fitted_trees},
    {"mixed", "Mixed radix along the machine's levels, with leaders or lanes",
     .parameters = {PLAN_PARAMETER("s", "s scatter, b both-ways ring, r leader, x exchange, f fused; as in s4l2-b8-x2"),
                    SEGMENTS_PARAMETER("1"), PORTS_PARAMETER, IN_FLIGHT_PARAMETER, AWAITED_PARAMETER, AHEAD_PARAMETER,
                    OWNERS_PARAMETER},
     .serves = mixed_serves, .schedule = run_mixed},
    {"bucket", "Rings in all dimensions of a torus at once", NEEDS_COMMUTATIVE | NEEDS_TORUS,
     .parameters = {SEGMENTS_PARAMETER("2"), IN_FLIGHT_PARAMETER}, .schedule = run_bucket},
    {"openmpi_ring", "Open MPI's ring, in rank order", NEEDS_COMMUTATIVE, .on_request = true,
     .schedule = allreduce_openmpi_ring},
    {"openmpi_rabenseifner", "Open MPI's halving and doubling", NEEDS_COMMUTATIVE, .on_request = true,
     .schedule = run_openmpi_rabenseifner},
    {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Allreduce, stand_in)(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type,
                                           a->op, a->comm);
}

const collective allreduce_collective = {"allreduce",
                                         .has_operator = true,
                                         .counts = EVEN_BLOCKS,
                                         .in_place = INPUT_IN_OUTPUT,
                                         .origin_of = from_all_ranks,
                                         .algorithms = algorithms,
                                         .call_mpi = call_mpi};

int coll_allreduce(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                   MPI_Datatype datatype, MPI_Op op)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op};
    return context_call(context, &allreduce_collective, name, &arguments);
}
