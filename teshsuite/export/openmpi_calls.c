/* openmpi-calls FILE TIMES: makes the calls that the file lists, each as COLLECTIVE BYTES ROOT ALGORITHM FAN SEGMENT
 * COMMUTES. Algorithm 0 leaves the choice to Open MPI and its rules. A call is made so many times in its plain form,
 * and once in the most awkward that MPI allows, whose answer must be that of Open MPI's own choice. */
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RANKS = 16, LONGEST_NAME = 96 };

/* An awkward reduction's type has its data so far behind the buffer's address, as a type for MPI_BOTTOM has. */
static const MPI_Aint SHIFT = (MPI_Aint)1 << 40;

typedef struct {
    char collective[LONGEST_NAME];
    int count, root, algorithm, fan, segment, commutes;
} job;

typedef struct {
    MPI_Comm comm;
    MPI_Op op;
    bool uneven;  /* a reduce-scatter's blocks are, and some are empty */
    bool awkward; /* in place, with shifted types, and type maps that differ between ranks */
} style;

static int rank, ranks;
static MPI_Datatype shifted;
static MPI_Op ordered_op, commuting_op;

static void require(bool holds, const char *what, const char *name)
{
    if (holds)
        return;
    fprintf(stderr, "rank %d: %s: %s\n", rank, name, what);
    exit(EXIT_FAILURE);
}

static bool is(const job *j, const char *collective) { return strcmp(j->collective, collective) == 0; }

static void *data_of(void *buffer, MPI_Datatype type) { return (char *)buffer + (type == MPI_UINT64_T ? 0 : SHIFT); }

static void add(void *in, void *inout, int *count, MPI_Datatype *type)
{
    const uint64_t *left = data_of(in, *type);
    uint64_t *right = data_of(inout, *type);
    for (int i = 0; i < *count; i++)
        right[i] += left[i];
}

/* An element is the map x -> high * x + low, and maps do not commute. */
static void compose(void *in, void *inout, int *count, MPI_Datatype *type)
{
    const uint32_t *left = data_of(in, *type);
    uint32_t *right = data_of(inout, *type);
    for (int i = 0; i < 2 * *count; i += 2) {
        right[i] = left[i + 1] * right[i] + left[i];
        right[i + 1] *= left[i + 1];
    }
}

static void broadcast(const job *j, const style *how, uint64_t *data)
{
    int width = how->awkward && rank % 2 ? j->count : 1;
    MPI_Datatype type;
    MPI_Type_contiguous(width, MPI_UINT64_T, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(data, j->count / width, type, j->root, how->comm);
    MPI_Type_free(&type);
}

/* Gives how many elements of `out` are the answer, or -1 if the call is no reduction. */
static int reduce(const job *j, const style *how, const uint64_t *in, uint64_t *out)
{
    int counts[MOST_RANKS], n = j->count;
    for (int i = 0; i < ranks; i++)
        counts[i] = how->uneven ? n * (i % 3) / 2 : n;
    MPI_Aint shift = how->awkward ? SHIFT : 0;
    MPI_Datatype type = how->awkward ? shifted : MPI_UINT64_T;
    bool in_place = how->awkward && (rank == j->root || !is(j, "reduce"));
    const void *send = in_place ? MPI_IN_PLACE : (const char *)in - shift;
    void *receive = (char *)out - shift;
    if (is(j, "allreduce"))
        MPI_Allreduce(send, receive, n, type, how->op, how->comm);
    else if (is(j, "reduce"))
        MPI_Reduce(send, rank == j->root ? receive : NULL, n, type, how->op, j->root, how->comm);
    else if (is(j, "reduce_scatter"))
        MPI_Reduce_scatter(send, receive, counts, type, how->op, how->comm);
    else if (is(j, "scan"))
        MPI_Scan(send, receive, n, type, how->op, how->comm);
    else if (is(j, "exscan"))
        MPI_Exscan(send, receive, n, type, how->op, how->comm);
    else
        return -1;
    return is(j, "reduce_scatter") ? counts[rank] : is(j, "exscan") && rank == 0 ? 0 : n;
}

/* `out` starts as a copy of `in`. Gives how many of its elements are the answer. */
static int call(const job *j, const style *how, const uint64_t *in, uint64_t *out)
{
    int reduced = reduce(j, how, in, out);
    if (reduced >= 0)
        return reduced;
    int counts[MOST_RANKS], starts[MOST_RANKS], n = j->count;
    for (int i = 0; i < ranks; i++) {
        counts[i] = n;
        starts[i] = i * n;
    }
    const void *send = how->awkward ? MPI_IN_PLACE : in;
    MPI_Datatype type = MPI_UINT64_T;
    if (is(j, "alltoallv"))
        MPI_Alltoallv(send, counts, starts, how->awkward ? NULL : type, out, counts, starts, type, how->comm);
    else if (is(j, "gather"))
        MPI_Gather(rank == j->root ? send : in, n, how->awkward && rank == j->root ? NULL : type, out, n, type, j->root,
                   how->comm);
    else if (is(j, "bcast"))
        broadcast(j, how, out);
    else if (is(j, "barrier"))
        MPI_Barrier(how->comm);
    else
        require(false, "no such collective", j->collective);
    return is(j, "alltoallv") ? n * ranks : n;
}

static void set_control(const job *j, const char *suffix, int value)
{
    char name[2 * LONGEST_NAME];
    snprintf(name, sizeof name, "coll_tuned_%s_algorithm%s", j->collective, suffix);
    int index, count;
    MPI_T_cvar_handle handle;
    require(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS, "no such control", name);
    MPI_T_cvar_handle_alloc(index, NULL, &handle, &count);
    require(MPI_T_cvar_write(handle, &value) == MPI_SUCCESS, "cannot be set", name);
    MPI_T_cvar_handle_free(&handle);
}

static void force(const job *j, bool on)
{
    if (j->algorithm)
        set_control(j, "", on * j->algorithm);
    if (j->fan)
        set_control(j, "_chain_fanout", on * j->fan);
    if (j->segment)
        set_control(j, "_segmentsize", on * j->segment);
}

static void run(const job *j, int times)
{
    size_t length = (size_t)j->count * ranks + 1, bytes = length * sizeof(uint64_t);
    uint64_t *in = malloc(3 * bytes), *out = in + length, *expected = out + length;
    for (size_t i = 0; i < length; i++)
        in[i] = out[i] = expected[i] = (i + 1) * (rank + 3) * 0x9e3779b97f4a7c15U | 1ULL << 32;
    MPI_Comm forced; /* a communicator keeps the settings that it was made under */
    force(j, true);
    MPI_Comm_dup(MPI_COMM_WORLD, &forced);
    force(j, false);

    for (int i = 0; i < times; i++)
        call(j, &(style){forced, MPI_SUM}, in, out);
    MPI_Op op = j->commutes ? commuting_op : ordered_op;
    int answer = call(j, &(style){MPI_COMM_WORLD, op, .uneven = true}, in, expected);
    call(j, &(style){forced, op, .uneven = true, .awkward = true}, in, memcpy(out, in, bytes));
    require(memcmp(out, expected, answer * sizeof *out) == 0, "a wrong answer", j->collective);
    MPI_Comm_free(&forced);
    free(in);
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init(&argc, &argv);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    FILE *list = argc == 3 ? fopen(argv[1], "r") : NULL;
    require(list && ranks <= MOST_RANKS, "cannot start", argv[0]);
    MPI_Op_create(compose, false, &ordered_op);
    MPI_Op_create(add, true, &commuting_op);
    MPI_Type_create_hindexed_block(1, 1, &SHIFT, MPI_UINT64_T, &shifted);
    MPI_Type_commit(&shifted);
    job j;
    for (int bytes; fscanf(list, "%95s %d %d %d %d %d %d", j.collective, &bytes, &j.root, &j.algorithm, &j.fan,
                           &j.segment, &j.commutes) == 7;) {
        j.count = bytes / (int)sizeof(uint64_t);
        run(&j, atoi(argv[2]));
    }
    fclose(list);
    MPI_T_finalize();
    return MPI_Finalize();
}
