/* Gatherv and aggregate on real data, in plain MPI: any root, zero counts, reversed displacements with holes, a type
 * with gaps, in place, and merging. */
#include <coll/coll.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_RANKS = 32, MOST_COUNT = 20000, UNTOUCHED = -1, ROUNDS = 8 };

static const char *const trees[] = {"knomial:radix=2", "knomial:radix=3:segment=100",
                                    "levels",          "levels:segment=1:direct=9000",
                                    "deadline",        "deadline:direct=1"};
static const char *const gathervs[] = {"linear", "adaptive"};
static const char *const aggregates[] = {"flat", "in_node", "balanced", "balanced:groups=5", "by_bytes"};
#define EACH(list) for (const char *const *name = (list); name < (list) + sizeof(list) / sizeof *(list); name++)

static int rank, ranks, sent[MOST_COUNT];

static int count_of(int owner, int round)
{
    const int counts[] = {0, 1, 30, 0, 2500, MOST_COUNT, 7};
    return round == 0 ? 0 : counts[(owner * round + round / 2) % 7];
}

static int value(int owner, int index) { return owner * MOST_COUNT + index; }

static int gatherv_faults(coll_context *context, const char *name, int round)
{
    int root = round * 3 % ranks, stride = 1 + round % 2, in_place = round / 2 % 2 && rank == root;
    int counts[MOST_RANKS], displacements[MOST_RANKS], length = 0;
    for (int owner = ranks - 1; owner >= 0; length += counts[owner--] + 1) {
        counts[owner] = count_of(owner, round);
        displacements[owner] = length;
    }
    int *got = malloc(2 * sizeof(int) * (length * stride + 1)), *wanted = got + length * stride;
    for (int i = 0; i < 2 * length * stride; i++)
        got[i] = UNTOUCHED;
    for (int owner = 0; owner < ranks && rank == root; owner++)
        for (int i = 0; i < counts[owner]; i++) {
            int at = (displacements[owner] + i) * stride;
            wanted[at] = value(owner, i);
            got[at] = in_place && owner == root ? wanted[at] : UNTOUCHED;
        }
    MPI_Datatype spaced;
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
    MPI_Type_commit(&spaced);
    int faults = coll_gatherv(context, name, in_place ? MPI_IN_PLACE : sent, count_of(rank, round), MPI_INT, got,
                              rank == root ? counts : NULL, rank == root ? displacements : NULL,
                              stride == 2 ? spaced : MPI_INT, root) != MPI_SUCCESS;
    for (int i = 0; i < length * stride; i++)
        faults += got[i] != wanted[i];
    MPI_Type_free(&spaced);
    free(got);
    return faults;
}

static int64_t drop_last(const coll_blob *own, const coll_blob *arrived, int first_time, void *user)
{
    (void)own, (void)user;
    return arrived->size - (first_time ? (int64_t)sizeof(int) : 0);
}

static int aggregate_faults(coll_context *context, const char *name, int round)
{
    int root = round * 3 % ranks, merges = round % 2;
    coll_blobs all;
    int faults = coll_aggregate(context, name, sent, count_of(rank, round) * (int64_t)sizeof(int),
                                merges ? drop_last : NULL, NULL, &all, root) != MPI_SUCCESS;
    faults += all.count != (rank == root ? ranks : 0);
    for (int owner = 0; owner < all.count && !faults; owner++) {
        int count = count_of(owner, round) - (merges && owner != root && count_of(owner, round) > 0);
        const int *blob = (int *)all.data + all.offsets[owner] / sizeof(int);
        faults += all.sizes[owner] != count * (int64_t)sizeof(int);
        for (int i = 0; i < count && !faults; i++)
            faults += blob[i] != value(owner, i);
    }
    coll_blobs_free(context, &all);
    return faults;
}

static int failures(coll_context *context, const char *name, int (*faults)(coll_context *, const char *, int))
{
    int failed = 0;
    for (int round = 0; round < ROUNDS; round++)
        if (faults(context, name, round))
            failed += printf("%s is wrong in round %d\n", name, round) > 0;
    return failed;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    coll_context *context;
    if (ranks > MOST_RANKS || coll_create(MPI_COMM_WORLD, &context) != MPI_SUCCESS)
        return EXIT_FAILURE;
    for (int i = 0; i < MOST_COUNT; i++)
        sent[i] = value(rank, i);
    int failed = 0, total;
    EACH(trees)
    {
        failed += failures(context, *name, gatherv_faults);
        failed += failures(context, *name, aggregate_faults);
    }
    EACH(gathervs) { failed += failures(context, *name, gatherv_faults); }
    EACH(aggregates) { failed += failures(context, *name, aggregate_faults); }
    MPI_Allreduce(&failed, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d ranks: %d failures\n", ranks, total);
    coll_free(&context);
    MPI_Finalize();
    return total > 0;
}
