/* The MPI functions that the drop-in replaces. A choice rests only on what all ranks know: the communicator, the bytes
 * of a rank's data, and whether the operator commutes. */
#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "pmpi/layer.h"

int MPI_Init(int *argc, char ***argv)
{
    int status = PMPI_Init(argc, argv);
    if (!status)
        layer_start();
    return status;
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    int status = PMPI_Init_thread(argc, argv, required, provided);
    if (!status)
        layer_start();
    return status;
}

int MPI_Finalize(void)
{
    layer_finish();
    return PMPI_Finalize();
}

typedef struct {
    MPI_Comm comm;
    const collective *collective;
    const service *service;
    const char *algorithm; /* NULL for the library */
    uint64_t earlier_calls;
    int status;
} attempt;

static attempt choose(MPI_Comm comm, const collective *which, int count, MPI_Datatype type)
{
    attempt next = {comm, which, layer_service(comm, which), NULL, 0, MPI_SUCCESS};
    const rule_table *table = next.service->table;
    MPI_Count size = 0;
    if (table && (table->count == 1 || (type != MPI_DATATYPE_NULL && !PMPI_Type_size_x(type, &size)))) {
        next.algorithm = table->rules[table_find(table, count * size)].algorithm;
        next.earlier_calls = next.service->context->tag_ranges_taken;
    }
    return next;
}

/* A call that libcoll refused before it began goes to the library, which serves it or reports it as it always did. */
static bool served(const attempt *made)
{
    /* Only some ranks see these two, and the others are already waiting for them in libcoll. */
    bool lone = made->status == MPI_ERR_NO_MEM || made->status == MPI_ERR_TRUNCATE;
    bool refused = made->status == MPI_ERR_UNSUPPORTED_OPERATION ||
                   (made->status && !lone && made->service->context->tag_ranges_taken == made->earlier_calls);
    layer_count(made->comm, made->collective, made->service, refused ? NULL : made->algorithm);
    if (made->status && !refused) {
        fprintf(stderr, "libcoll: %s: %s\n", made->collective->name, coll_error(made->service->context));
        PMPI_Comm_call_errhandler(made->comm, made->status);
    }
    return made->algorithm && !refused;
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    attempt call = choose(comm, &allreduce_collective, count, datatype);
    if (call.algorithm)
        call.status = coll_allreduce(call.service->context, call.algorithm, sendbuf, recvbuf, count, datatype, op);
    return served(&call) ? call.status : PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
}

int MPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
               MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    bool in_place = sendbuf == MPI_IN_PLACE;
    attempt call = choose(comm, &gather_collective, in_place ? recvcount : sendcount, in_place ? recvtype : sendtype);
    if (call.algorithm)
        call.status = coll_gather(call.service->context, call.algorithm, sendbuf, sendcount, sendtype, recvbuf,
                                  recvcount, recvtype, root);
    return served(&call) ? call.status
                         : PMPI_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm);
}

int MPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int *recvcounts,
                const int *displs, MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    attempt call = choose(comm, &gatherv_collective, 0, MPI_BYTE);
    if (call.algorithm)
        call.status = coll_gatherv(call.service->context, call.algorithm, sendbuf, sendcount, sendtype, recvbuf,
                                   recvcounts, displs, recvtype, root);
    return served(&call)
               ? call.status
               : PMPI_Gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm);
}
