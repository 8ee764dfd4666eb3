#include "collectives/allreduce/allreduce.h"
#include "collectives/allreduce/algorithms.h"
#include "collectives/rows.h"
#include "patterns/plan.h"
#include "runtime/arguments.h"
#include "runtime/executor.h"

int coll_allreduce(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                   MPI_Datatype handle, MPI_Op op)
{
    if (!context || !context->layout)
        return MPI_ERR_COMM;
    datatype type;
    int commutative, status = datatype_check(context, "receive", recvbuf, count, handle, &type);
    if (status)
        return status;
    if (op == MPI_OP_NULL || op == MPI_REPLACE || op == MPI_NO_OP || MPI_Op_commutative(op, &commutative))
        return context_fail(context, MPI_ERR_OP, "the operator is not one that reduces");
    /* Found out later, it would fail only on the ranks that reduce, and leave the others waiting. */
    if (MPI_Reduce_local(&status, &commutative, 0, handle, op))
        return context_fail(context, MPI_ERR_OP, "the operator does not take this type");
    bool in_place = sendbuf == MPI_IN_PLACE, empty = count == 0 || type.size == 0;
    if (!empty && ((!sendbuf && type.true_lower_bound == 0) || sendbuf == recvbuf))
        return context_fail(context, MPI_ERR_BUFFER, "the send buffer is NULL or the receive buffer; use MPI_IN_PLACE");

    const schedule *steps;
    call_shape call = {&allreduce_collective, 0, empty ? 0 : count, type.size, 0, commutative, in_place};
    status = context_schedule(context, name, call, &steps);
    return status ? status : execute(context, steps, in_place ? recvbuf : sendbuf, recvbuf, &type, op);
}

static const algorithm algorithms[] = {
    {"recursive_doubling", "Ranks 1, 2, 4, ... apart swap all their data", .schedule = allreduce_recursive_doubling},
    {"rabenseifner", "Reduce-scatter by halving, allgather by doubling", .schedule = allreduce_rabenseifner},
    {"ring", "Reduce-scatter and allgather round a ring", NEEDS_COMMUTATIVE, .schedule = allreduce_ring},
    {"segmented_ring", "The ring, in pipelined segments", NEEDS_COMMUTATIVE,
     .parameters = {{"segment", "1MiB", "the most bytes in a message", .least = 1, .most = GIB}}, .on_request = true,
     .schedule = allreduce_segmented_ring},
    {"reduce_bcast", "Up a binomial tree and down again", .schedule = allreduce_reduce_bcast},
    {"circulant", "Reduce-scatter and allgather in ⌈lg p⌉ rounds each, for any p", NEEDS_COMMUTATIVE,
     .schedule = allreduce_circulant},
    {"bine", "Halving and doubling between ranks 1, -1, 3, -5, ... apart", NEEDS_COMMUTATIVE, .on_request = true,
     .schedule = allreduce_bine},
    {"double_tree", "Two pipelined binary trees that keep rank order", .parameters = {SEGMENTS("8")},
     .schedule = allreduce_double_tree},
    {"fitted_tree", "A pipelined tree of hosts, fitted to unequal links", NEEDS_COMMUTATIVE,
     .parameters = {SEGMENTS("8")}, .schedule = allreduce_fitted_tree},
    {"mixed", "Mixed radix along the machine's levels, with leaders or lanes",
     .parameters =
         {{"plan", "s",
           "stages joined by '-': s scatter, b both-ways ring, r leader, x exchange, f fused; as in s4l2-b8-x2",
           .check = plan_check},
          SEGMENTS("1"),
          {"ports", "1", "how many slices start in different dimensions of a torus", .least = 1,
           .most = MAX_TORUS_DIMENSIONS}},
     .serves = allreduce_mixed_serves, .schedule = allreduce_mixed},
    {"bucket", "Rings in all dimensions of a torus at once", NEEDS_COMMUTATIVE | NEEDS_TORUS,
     .parameters = {SEGMENTS("2")}, .schedule = allreduce_bucket},
    {0}};

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)rank, (void)block;
    return (block_origin){0, call->ranks, 0};
}
static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Allreduce, stand_in)(a->send.data, (void *)a->receive.data, (int)a->receive.count,
                                           a->receive.type, a->op, a->comm);
}
const collective allreduce_collective = {"allreduce",
                                         .has_operator = true,
                                         .counts = EVEN_BLOCKS,
                                         .in_place = INPUT_IN_OUTPUT,
                                         .origin_of = origin_of,
                                         .algorithms = algorithms,
                                         .call_mpi = call_mpi};
