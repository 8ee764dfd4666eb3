/* Calls that differ from the one before in one argument, so that whatever is remembered of a call meets each change. */
#include "scene.h"

#include <string.h>

enum { CALLS = 1500, MOST_PAIRS = 200, MOST_RANKS = 8, MOST_SHIFT = 3 };
enum { ROOM = 4 * MOST_PAIRS * MOST_RANKS + 2 * MOST_SHIFT }; /* ints, with gaps between them */

typedef enum { GATHER, SCATTER, BCAST, ALLGATHER, ALLTOALL, REDUCE, ALLREDUCE, SCAN, COLLECTIVES } collective;
typedef enum { INTS, PAIRS, SPACED_INTS, VIEWS } view;

typedef struct {
    collective called;
    int pairs, root;
    bool in_place, sums, reduces_longs;
    /* Each rank has its own. */
    view sent_as, received_as;
    int shift;
} call;

static MPI_Datatype types[VIEWS];

static int count_in(const call *c, view as) { return as == PAIRS ? c->pairs : 2 * c->pairs; }

static void reduce(const call *c, bool library, const void *in, void *out)
{
    MPI_Datatype type = c->reduces_longs ? MPI_INT64_T : MPI_INT;
    MPI_Op op = c->sums ? MPI_SUM : MPI_BXOR;
    if (c->called == REDUCE)
        (library ? PMPI_Reduce : MPI_Reduce)(in, out, c->pairs, type, op, c->root, WORLD);
    else if (c->called == ALLREDUCE)
        (library ? PMPI_Allreduce : MPI_Allreduce)(in, out, c->pairs, type, op, WORLD);
    else
        (library ? PMPI_Scan : MPI_Scan)(in, out, c->pairs, type, op, WORLD);
}

static void make(const call *c, bool library, const int *input, int *output)
{
    bool has_root = c->called == GATHER || c->called == SCATTER || c->called == REDUCE;
    bool in_place = c->in_place && (!has_root || rank == c->root);
    const void *in = in_place && c->called != SCATTER ? MPI_IN_PLACE : input + 2 * c->shift;
    void *out = in_place && c->called == SCATTER ? MPI_IN_PLACE : output + 2 * c->shift;
    int sent = count_in(c, c->sent_as), received = count_in(c, c->received_as);
    MPI_Datatype from = types[c->sent_as], to = types[c->received_as];
    if (c->called == GATHER)
        (library ? PMPI_Gather : MPI_Gather)(in, sent, from, out, received, to, c->root, WORLD);
    else if (c->called == SCATTER)
        (library ? PMPI_Scatter : MPI_Scatter)(in, sent, from, out, received, to, c->root, WORLD);
    else if (c->called == BCAST)
        (library ? PMPI_Bcast : MPI_Bcast)(out, received, to, c->root, WORLD);
    else if (c->called == ALLGATHER)
        (library ? PMPI_Allgather : MPI_Allgather)(in, sent, from, out, received, to, WORLD);
    else if (c->called == ALLTOALL)
        (library ? PMPI_Alltoall : MPI_Alltoall)(in, sent, from, out, received, to, WORLD);
    else
        reduce(c, library, in, out);
}

static int below(unsigned *seed, int limit) { return rand_r(seed) % limit; }

static void change_one_thing(call *c, unsigned *shared, unsigned *own)
{
    enum { COLLECTIVE, ANY_COUNT, SHORT_COUNT, ROOT, PLACE, OPERATOR, ELEMENT, SENT, RECEIVED, ADDRESS, NOTHING };
    switch (below(shared, NOTHING + 1)) {
    case COLLECTIVE:
        c->called = below(shared, COLLECTIVES);
        break;
    case ANY_COUNT:
        c->pairs = below(shared, MOST_PAIRS + 1);
        break;
    case SHORT_COUNT:
        c->pairs = below(shared, 9);
        break;
    case ROOT:
        c->root = below(shared, ranks);
        break;
    case PLACE:
        c->in_place = !c->in_place;
        break;
    case OPERATOR:
        c->sums = !c->sums;
        break;
    case ELEMENT:
        c->reduces_longs = !c->reduces_longs;
        break;
    case SENT:
        c->sent_as = below(own, VIEWS);
        break;
    case RECEIVED:
        c->received_as = below(own, VIEWS);
        break;
    case ADDRESS:
        c->shift = below(own, MOST_SHIFT + 1);
        break;
    default:
        break;
    }
}

static void drifting(void)
{
    static _Alignas(8) int input[ROOM], output[2][ROOM];
    CHECK(ranks <= MOST_RANKS);
    types[INTS] = MPI_INT;
    types[PAIRS] = MPI_2INT;
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &types[SPACED_INTS]);
    MPI_Type_commit(&types[SPACED_INTS]);
    unsigned shared = 1, own = 2 + rank;
    call c = {GATHER, .pairs = 3};
    for (int number = 0; number < CALLS; number++) {
        change_one_thing(&c, &shared, &own);
        for (int i = 0; i < ROOM; i++) {
            input[i] = number + i * MOST_RANKS + rank;
            output[0][i] = output[1][i] = 3 * input[i];
        }
        make(&c, false, input, output[0]);
        make(&c, true, input, output[1]);
        CHECK(memcmp(output[0], output[1], sizeof output[0]) == 0);
    }
    MPI_Type_free(&types[SPACED_INTS]);
}

const scene drifting_scenes[] = {{"drifting", drifting}, {0}};
