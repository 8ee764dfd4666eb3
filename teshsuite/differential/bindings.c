#include "bindings.h"

#include <string.h>

/* In the order of fortran_calls.F90. */
static const char *const functions[] = {
    "barrier",        "bcast",    "reduce",  "allreduce", "scan",     "exscan",    "reduce_scatter_block",
    "reduce_scatter", "gather",   "gatherv", "scatter",   "scatterv", "allgather", "allgatherv",
    "alltoall",       "alltoallv"};

static int function_of(const drawn_call *call)
{
    const char *name = call->collective->name;
    if (strcmp(name, "reduce_scatter") == 0 && !call->arguments.send.counts.width)
        name = "reduce_scatter_block";
    int index = 0;
    while (strcmp(functions[index], name) != 0)
        index++;
    return index;
}

/* One side's arguments, with lists of the binding's width. */
typedef struct {
    void *data;
    int count;
    const void *counts, *displacements;
    MPI_Datatype type;
} side;

static side side_of(const user_buffer *user)
{
    return (side){(void *)user->data, (int)user->count, user->counts.items, user->displacements.items, user->type};
}

#define EVEN(x) (x).data, (x).count, (x).type
#define UNEVEN(x) (x).data, (x).counts, (x).displacements, (x).type
#define DEFINE_CALLER(name, NAMED)                                                          \
    static int name(int function, side s, side r, const call_arguments *a)                  \
    {                                                                                       \
        switch (function) {                                                                 \
        case 1:                                                                             \
            return NAMED(Bcast)(EVEN(r), a->root, a->comm);                                 \
        case 2:                                                                             \
            return NAMED(Reduce)(s.data, EVEN(r), a->op, a->root, a->comm);                 \
        case 3:                                                                             \
            return NAMED(Allreduce)(s.data, EVEN(r), a->op, a->comm);                       \
        case 4:                                                                             \
            return NAMED(Scan)(s.data, EVEN(r), a->op, a->comm);                            \
        case 5:                                                                             \
            return NAMED(Exscan)(s.data, EVEN(r), a->op, a->comm);                          \
        case 6:                                                                             \
            return NAMED(Reduce_scatter_block)(s.data, EVEN(r), a->op, a->comm);            \
        case 7:                                                                             \
            return NAMED(Reduce_scatter)(s.data, r.data, r.counts, r.type, a->op, a->comm); \
        case 8:                                                                             \
            return NAMED(Gather)(EVEN(s), EVEN(r), a->root, a->comm);                       \
        case 9:                                                                             \
            return NAMED(Gatherv)(EVEN(s), UNEVEN(r), a->root, a->comm);                    \
        case 10:                                                                            \
            return NAMED(Scatter)(EVEN(s), EVEN(r), a->root, a->comm);                      \
        case 11:                                                                            \
            return NAMED(Scatterv)(UNEVEN(s), EVEN(r), a->root, a->comm);                   \
        case 12:                                                                            \
            return NAMED(Allgather)(EVEN(s), EVEN(r), a->comm);                             \
        case 13:                                                                            \
            return NAMED(Allgatherv)(EVEN(s), UNEVEN(r), a->comm);                          \
        case 14:                                                                            \
            return NAMED(Alltoall)(EVEN(s), EVEN(r), a->comm);                              \
        default:                                                                            \
            return NAMED(Alltoallv)(UNEVEN(s), UNEVEN(r), a->comm);                         \
        }                                                                                   \
    }

#define PROFILING(name) PMPI_##name
#define PUBLIC(name) MPI_##name
DEFINE_CALLER(call_library, PROFILING)
DEFINE_CALLER(call_c, PUBLIC)

#if MPI_VERSION >= 4
#define LARGE(name) MPI_##name##_c
DEFINE_CALLER(call_large, LARGE)

static const void *widen(const int *list, MPI_Count wide[MOST_RANKS])
{
    for (int i = 0; list && i < MOST_RANKS; i++)
        wide[i] = list[i];
    return list ? wide : NULL;
}

static int call_with_large_counts(int function, side s, side r, const call_arguments *a)
{
    MPI_Count lists[4][MOST_RANKS];
    s.counts = widen(s.counts, lists[0]);
    s.displacements = widen(s.displacements, lists[1]);
    r.counts = widen(r.counts, lists[2]);
    r.displacements = widen(r.displacements, lists[3]);
    return call_large(function, s, r, a);
}
#endif

typedef void fortran_caller(const int *function, void *sendbuf, const int *sendcount, const int *sendcounts,
                            const int *sdispls, const MPI_Fint *sendtype, void *recvbuf, const int *recvcount,
                            const int *recvcounts, const int *rdispls, const MPI_Fint *recvtype, const MPI_Fint *op,
                            const int *root, const MPI_Fint *comm, int *status);
fortran_caller call_mpif_h_, call_use_mpi_, call_use_mpi_f08_;
void show_mpif_h_(void), show_use_mpi_(void), show_use_mpi_f08_(void);

/* A binding shows where its MPI_IN_PLACE and MPI_BOTTOM are. To pass these addresses is to pass those constants. */
static void *fortran_in_place, *fortran_bottom;
void note_constants_(void *in_place, void *bottom);
void note_constants_(void *in_place, void *bottom)
{
    fortran_in_place = in_place;
    fortran_bottom = bottom;
}

static void *fortran_buffer(void *data)
{
    return data == MPI_IN_PLACE ? fortran_in_place : data ? data : fortran_bottom;
}

static const int *fortran_list(const int *list)
{
    static const int ignored[MOST_RANKS];
    return list ? list : ignored;
}

static int call_fortran(binding by, int function, side s, side r, const call_arguments *a)
{
    (by == MPIF_H ? show_mpif_h_ : by == USE_MPI ? show_use_mpi_ : show_use_mpi_f08_)();
    fortran_caller *caller = by == MPIF_H ? call_mpif_h_ : by == USE_MPI ? call_use_mpi_ : call_use_mpi_f08_;
    MPI_Fint sendtype = MPI_Type_c2f(s.type), recvtype = MPI_Type_c2f(r.type), op = MPI_Op_c2f(a->op),
             comm = MPI_Comm_c2f(a->comm);
    int status = MPI_ERR_OTHER;
    caller(&function, fortran_buffer(s.data), &s.count, fortran_list(s.counts), fortran_list(s.displacements),
           &sendtype, fortran_buffer(r.data), &r.count, fortran_list(r.counts), fortran_list(r.displacements),
           &recvtype, &op, &a->root, &comm, &status);
    return status;
}

int call_through(binding by, const drawn_call *call)
{
    const call_arguments *a = &call->arguments;
    side s = side_of(&a->send), r = side_of(&a->receive);
    int function = function_of(call);
    if (by >= MPIF_H)
        return call_fortran(by, function, s, r, a);
    if (call->collective->counts == NO_DATA)
        return by == THE_LIBRARY ? PMPI_Barrier(a->comm) : MPI_Barrier(a->comm);
#if MPI_VERSION >= 4
    if (by == LARGE_COUNTS)
        return call_with_large_counts(function, s, r, a);
#endif
    return (by == THE_LIBRARY ? call_library : call_c)(function, s, r, a);
}
