/* Arguments that only some ranks have, that are wrong, or that are huge. They need two ranks. */
#include "scene.h"

#include <sys/resource.h>

enum { MIB = 1 << 20 };

static int handled;
static void count_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    handled++;
}

static int class_of(int code)
{
    MPI_Error_class(code, &code);
    return code;
}

#define FAILS_ALIKE(function, ...) \
    (handled = 0,                  \
     CHECK(class_of(MPI_##function(__VA_ARGS__)) == class_of(PMPI_##function(__VA_ARGS__)) && handled == 2))

/* MPI_COMM_WORLD's handler would end the job. */
static void errors(void)
{
    MPI_Comm comm;
    MPI_Errhandler handler;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_create_errhandler(count_error, &handler);
    MPI_Comm_set_errhandler(comm, handler);
    double x[4] = {0}, y[4];
    /* Where a good call comes first, the bad one differs from it in one argument. */
    MPI_Allreduce(x, y, 1, MPI_DOUBLE, MPI_SUM, comm);
    FAILS_ALIKE(Allreduce, x, y, 1, MPI_DOUBLE, MPI_BAND, comm);
    FAILS_ALIKE(Allreduce, x, y, 1, MPI_DOUBLE, MPI_OP_NULL, comm);
#ifndef OPEN_MPI /* It raises these on MPI_COMM_WORLD. */
    MPI_Allreduce(x, y, 2, MPI_DOUBLE, MPI_SUM, comm);
    FAILS_ALIKE(Allreduce, x, x, 2, MPI_DOUBLE, MPI_SUM, comm);
    MPI_Allreduce(x, y, 1, MPI_DOUBLE, MPI_SUM, comm);
    FAILS_ALIKE(Allreduce, x, MPI_IN_PLACE, 1, MPI_DOUBLE, MPI_SUM, comm);
#endif
    FAILS_ALIKE(Scan, x, y, 1, MPI_DOUBLE, MPI_MAXLOC, comm);
    MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
    FAILS_ALIKE(Bcast, x, -1, MPI_DOUBLE, 0, comm);
    MPI_Bcast(x, 1, MPI_DOUBLE, 0, comm);
    FAILS_ALIKE(Bcast, x, 1, MPI_DATATYPE_NULL, 0, comm);
    MPI_Gather(x, 1, MPI_DOUBLE, y, 1, MPI_DOUBLE, 0, comm);
    FAILS_ALIKE(Gather, x, 1, MPI_DOUBLE, y, 1, MPI_DOUBLE, ranks, comm);
    sum_on(comm, 1);
    MPI_Errhandler_free(&handler);
    MPI_Comm_free(&comm);
}

/* With three ranks, the root waits for both messages in one call. */
static void too_long(void)
{
    enum { BYTES = 1300, MOST_RANKS = 3 };
    static char mine[BYTES + 1], all[MOST_RANKS * BYTES];
    MPI_Comm comm;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    int status = MPI_Gather(mine, BYTES + (rank == ranks - 1), MPI_BYTE, all, BYTES, MPI_BYTE, 0, comm);
    CHECK(class_of(status) == (rank == 0 ? MPI_ERR_TRUNCATE : MPI_SUCCESS));
    MPI_Comm_free(&comm);
}

/* What the standard forbids, and a library lets one rank do. */
static void tolerated(void)
{
    int mine = rank + 1, sum = mine, all[6] = {-1, -1, -1, -1, -1, -1};
#ifdef OPEN_MPI
    MPI_Allreduce(rank ? &sum : &mine, &sum, 1, MPI_INT, MPI_SUM, WORLD);
    CHECK(sum == 3);
    int shared[2] = {mine, mine};
    MPI_Allgather(&shared[rank], 1, MPI_INT, shared, 1, MPI_INT, WORLD);
    CHECK(shared[0] == 1 && shared[1] == 2);
    MPI_Gather(&mine, 1, MPI_INT, all, 3, MPI_INT, 0, WORLD);
    CHECK(rank || (all[0] == 1 && all[1] == -1 && all[3] == 2 && all[4] == -1));
    MPI_Allgatherv(&mine, 1, MPI_INT, all, (int[]){1, 2}, (int[]){4, 0}, MPI_INT, WORLD);
    CHECK(all[4] == 1 && all[0] == 2);
    unsigned char one = 1, total;
    MPI_Allreduce(&one, &total, 1, rank ? MPI_BYTE : MPI_UNSIGNED_CHAR, MPI_SUM, WORLD);
    CHECK(total == 2);
    MPI_Exscan(&mine, rank ? &sum : NULL, 1, MPI_INT, MPI_SUM, WORLD);
#else
    MPI_Allreduce(&mine, all, 1, rank ? MPI_INTEGER : MPI_INT, MPI_LOR, WORLD);
    CHECK(all[0]);
    MPI_Exscan(&mine, &sum, 1, MPI_INT, MPI_SUM, WORLD);
#endif
    CHECK(rank == 0 || sum == 1);
}

static void add(void *in, void *inout, int *count, MPI_Datatype *type)
{
    int size;
    MPI_Type_size(*type, &size);
    for (size_t i = 0; i < *count * (size / sizeof(int)); i++)
        ((int *)inout)[i] += ((int *)in)[i];
}

static void sum_by_own_operator(int count, bool commutes)
{
    static int data[MIB / sizeof(int)];
    MPI_Op op;
    MPI_Op_create(add, commutes, &op);
    for (int i = 0; i < count; i++)
        data[i] = i;
    MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_INT, op, WORLD);
    for (int i = 0; i < count; i++)
        CHECK(data[i] == ranks * i);
    MPI_Op_free(&op);
}

/* In the first call, only one rank says that its operator commutes. */
static void commuting(void)
{
    sum_by_own_operator(8, rank == 0);
    sum_by_own_operator(MIB / sizeof(int), true);
}

static void large_count_types(void)
{
#if MPI_VERSION >= 4
    MPI_Datatype pair;
    MPI_Op op;
    int mine[2] = {rank, 1}, all[4];
    MPI_Type_contiguous_c(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Op_create(add, 1, &op);
    MPI_Allgather(mine, 1, pair, all, 2, MPI_INT, WORLD);
    CHECK(all[2] == 1);
    MPI_Allreduce(mine, all, 1, pair, op, WORLD);
    CHECK(all[1] == ranks);
    MPI_Op_free(&op);
    MPI_Type_free(&pair);
#endif
}

/* One rank sends one element of more bytes than an int counts. */
static void huge_type(void)
{
    enum { MIBS = 2050 };
    MPI_Datatype mib, whole;
    MPI_Type_contiguous(MIB, MPI_BYTE, &mib);
    MPI_Type_contiguous(MIBS, mib, &whole);
    MPI_Type_commit(&mib);
    MPI_Type_commit(&whole);
    char *data = calloc(MIBS, MIB);
    CHECK(data);
    char *last = data + (size_t)MIBS * MIB - 1;
    *last = (char)rank;
    MPI_Gatherv(rank ? data : MPI_IN_PLACE, 1, whole, data, (int[]){0, MIBS}, (int[]){0, 0}, mib, 0, WORLD);
    CHECK(*last == 1);
    free(data);
    MPI_Type_free(&mib);
    MPI_Type_free(&whole);
}

/* Only the second rank has gaps, and so needs a workspace. */
static void lone_workspace(void)
{
    enum { COUNT = 16 };
    MPI_Datatype mib, spaced;
    MPI_Type_contiguous(MIB, MPI_BYTE, &mib);
    MPI_Type_create_resized(mib, 0, MIB + rank, &spaced);
    MPI_Type_commit(&spaced);
    MPI_Type_commit(&mib);
    char *data = calloc(COUNT, MIB + 1);
    CHECK(data);
    data[MIB] = rank == 0 ? 7 : 0;
    MPI_Bcast(data, COUNT, rank ? spaced : mib, 0, WORLD);
    CHECK(data[MIB + rank] == 7);
    free(data);
    MPI_Type_free(&mib);
    MPI_Type_free(&spaced);
}

static void workspaces(void)
{
    enum { COMMUNICATORS = 12, MIBS = 16 };
    double *data = calloc(MIBS, MIB);
    struct rusage first, last;
    for (int i = 0; i < COMMUNICATORS; i++) {
        MPI_Comm kept;
        MPI_Comm_dup(WORLD, &kept);
        MPI_Allreduce(MPI_IN_PLACE, data, MIBS * (MIB / sizeof *data), MPI_DOUBLE, MPI_SUM, kept);
        getrusage(RUSAGE_SELF, i == 0 ? &first : &last);
    }
    CHECK(last.ru_maxrss - first.ru_maxrss < 2L * MIBS * 1024);
    free(data);
}

const scene argument_scenes[] = {{"errors", errors},
                                 {"tolerated", tolerated},
                                 {"commuting", commuting},
                                 {"large-count-types", large_count_types},
                                 {"huge-type", huge_type},
                                 {"lone-workspace", lone_workspace},
                                 {"workspaces", workspaces},
                                 {"too-long", too_long},
                                 {0}};
