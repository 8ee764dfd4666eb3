/* Barrier: no rank leaves before all have entered. It is an allreduce of no bytes. */
#include "collectives/barrier/barrier.h"

#include "patterns/origins.h"
#include "patterns/rounds/butterfly.h"
#include "patterns/rounds/mixed.h"
#include "patterns/trees/along.h"
#include "runtime/request.h"

static const algorithm algorithms[] = {
    {"recursive_doubling", "Ranks 1, 2, 4, ... apart signal each other", .schedule = run_recursive_doubling},
    {"knomial", "Up a k-nomial tree and down again", .parameters = {RADIX_PARAMETER}, .schedule = sweep_trees,
     .tree = &knomial_trees},
    {"deadline", "Up and down the tree that ends soonest", .parameters = {GAP_PARAMETER}, .schedule = sweep_trees,
     .tree = &deadline_trees},
    {"fitted_tree", "Up and down a tree of hosts that is fitted to unequal links", .parameters = {INNER_PARAMETER("4")},
     .schedule = sweep_trees, .tree = &fitted_trees},
    {"mixed", "K-ary exchanges along the machine's levels, perhaps among leaders",
     .parameters = {PLAN_PARAMETER("x4", "r leader, x exchange, f fused; as in r4-x8")}, .serves = mixed_serves,
     .schedule = run_mixed},
    {0}};

static int call_mpi(const call_arguments *a, any_function *stand_in) { return MPI_OR(MPI_Barrier, stand_in)(a->comm); }

const collective barrier_collective = {"barrier", .counts = NO_DATA, .origin_of = from_all_ranks,
                                       .algorithms = algorithms, .call_mpi = call_mpi};

int coll_barrier(coll_context *context, const char *name)
{
    call_arguments arguments = {.op = MPI_OP_NULL};
    return context_call(context, &barrier_collective, name, &arguments);
}
