/* libcoll: collective algorithms that fit the machine, on any MPI library.
 *
 * Every call is collective over the context's communicator and returns an MPI error class:
 * MPI_ERR_UNSUPPORTED_OPERATION if the algorithm cannot serve the call, MPI_ERR_ARG if its name is not in the
 * catalog, and what MPI prescribes for other bad arguments. Nothing is sent in those cases.
 *
 * An algorithm is named as `collsim list` shows it, such as "ring" or "knomial:radix=8". All ranks give the same name.
 * A context serves one thread at a time. */
#ifndef COLL_COLL_H
#define COLL_COLL_H

#include <mpi.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coll_context coll_context;

/* Duplicates `comm`, and finds its ranks in the topology file that COLL_TOPOLOGY names, if it names one.
 * If that fails, `*context` is still set, for coll_error and coll_free. */
int coll_create(MPI_Comm comm, coll_context **context);
int coll_free(coll_context **handle);

/* Why the context's last failed call failed. */
const char *coll_error(const coll_context *context);

/* After the algorithm's name come the arguments of the MPI call of the same name, without the communicator. */
int coll_allreduce(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                   MPI_Datatype datatype, MPI_Op op);
int coll_gather(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                void *recvbuf, int recvcount, MPI_Datatype recvtype, int root);
int coll_gatherv(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                 void *recvbuf, const int *recvcounts, const int *displs, MPI_Datatype recvtype, int root);
int coll_barrier(coll_context *context, const char *name);
int coll_reduce(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                MPI_Datatype datatype, MPI_Op op, int root);
int coll_bcast(coll_context *context, const char *name, void *data, int count, MPI_Datatype datatype, int root);
int coll_scatter(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                 void *recvbuf, int recvcount, MPI_Datatype recvtype, int root);
int coll_scatterv(coll_context *context, const char *name, const void *sendbuf, const int *sendcounts,
                  const int *displs, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype,
                  int root);
int coll_allgather(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                   void *recvbuf, int recvcount, MPI_Datatype recvtype);
int coll_allgatherv(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                    void *recvbuf, const int *recvcounts, const int *displs, MPI_Datatype recvtype);
int coll_reduce_scatter(coll_context *context, const char *name, const void *sendbuf, void *recvbuf,
                        const int *recvcounts, MPI_Datatype datatype, MPI_Op op);
int coll_reduce_scatter_block(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                              MPI_Datatype datatype, MPI_Op op);
int coll_alltoall(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                  void *recvbuf, int recvcount, MPI_Datatype recvtype);
int coll_alltoallv(coll_context *context, const char *name, const void *sendbuf, const int *sendcounts,
                   const int *sdispls, MPI_Datatype sendtype, void *recvbuf, const int *recvcounts, const int *rdispls,
                   MPI_Datatype recvtype);
int coll_scan(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
              MPI_Datatype datatype, MPI_Op op);
int coll_exscan(coll_context *context, const char *name, const void *sendbuf, void *recvbuf, int count,
                MPI_Datatype datatype, MPI_Op op);

typedef struct {
    int rank;
    int64_t size;
    void *data;
} coll_blob;

/* A leader, the root too, calls this for each blob that reaches it and is not empty. It may rewrite `arrived` in place,
 * and returns its new size, at most the old. `own` is the leader's blob, which must not change. `first_time` is set if
 * no leader has seen `arrived` before. Blobs come in no fixed order. */
typedef int64_t coll_merge_function(const coll_blob *own, const coll_blob *arrived, int first_time, void *user);

/* Rank r's blob is the sizes[r] bytes at data + offsets[r]. They lie in rank order, with no gaps. */
typedef struct {
    int count;
    int64_t total;
    int64_t *sizes, *offsets;
    void *data;
} coll_blobs;

/* Gives the root every rank's blob, whose size no other rank need know. `merge` may be NULL, and so may `all` except
 * at the root. Free the result with coll_blobs_free. */
int coll_aggregate(coll_context *context, const char *name, const void *blob, int64_t size, coll_merge_function *merge,
                   void *user, coll_blobs *all, int root);
void coll_blobs_free(coll_context *context, coll_blobs *all);

#ifdef __cplusplus
}
#endif
#endif
