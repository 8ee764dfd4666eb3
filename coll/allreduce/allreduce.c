#include "core/executor.h"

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
    call_shape call = {ALLREDUCE, empty ? 0 : count, type.size, 0, commutative, in_place};
    status = context_schedule(context, name, call, &steps);
    return status ? status : execute(context, steps, in_place ? recvbuf : sendbuf, recvbuf, &type, op);
}
