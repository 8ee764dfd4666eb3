/* semantics CASES SEED: runs CASES calls of every catalog entry on real data, with random parameters, in each setting.
 *
 * The settings are MPI_COMM_WORLD where it really is, and pretended trees and tori, on it and on parts of it.
 * A receive for any source and tag stays posted throughout. The last line, from rank 0, counts the faults. */
#include "cases.h"
#include "collectives/allreduce/allreduce.h"
#include "collectives/catalog.h"
#include "machines.h"
#include "runtime/context.h"

#include <string.h>

static coll_context *context;
static char name[MAX_NAME_LENGTH];
static int world_rank, faults;

#define EXPECT(condition, format, ...) \
    ((condition) ? 0 : (faults++, printf("rank %d: " format "\n", world_rank, __VA_ARGS__)))

static int allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    (void)comm;
    return coll_allreduce(context, name, in, out, count, type, op);
}

static int gather(const void *in, int sent, MPI_Datatype sent_type, void *out, int count, MPI_Datatype type, int root,
                  MPI_Comm comm)
{
    (void)comm;
    return coll_gather(context, name, in, sent, sent_type, out, count, type, root);
}

static int gatherv(const void *in, int sent, MPI_Datatype sent_type, void *out, const int *counts, const int *starts,
                   MPI_Datatype type, int root, MPI_Comm comm)
{
    (void)comm;
    return coll_gatherv(context, name, in, sent, sent_type, out, counts, starts, type, root);
}

static const provider libcoll = {allreduce, gather, gatherv};
static case_result (*const cases_of[])(test_case) = {case_allreduce, case_gather, case_gatherv};

static void run_entry(dice *d, MPI_Comm comm, const collective *which, const algorithm *entry, int cases)
{
    int first = roll(d, 0, 100000);
    for (int number = first; number < first + cases; number++) {
        random_name(d, entry, name);
        case_result result = cases_of[catalog_index(which)]((test_case){&libcoll, comm, number});
        bool commutes = which != &allreduce_collective || case_commutes(number);
        bool must_refuse = (entry->needs & NEEDS_TORUS && !layout_torus(context->layout)) ||
                           (entry->needs & NEEDS_COMMUTATIVE && !commutes);
        bool refused = result.status == MPI_ERR_UNSUPPORTED_OPERATION;
        const char *fault = must_refuse                             ? refused ? NULL : "it should have refused"
                            : !result.status                        ? result.fault
                            : refused && entry->serves && !commutes ? NULL
                                                                    : coll_error(context);
        EXPECT(!fault, "%s %s, %d ranks, case %d: %s", which->name, name, context->ranks, number, fault);
    }
}

static void run_catalog(dice *d, MPI_Comm comm, int cases, unsigned needed)
{
    for (int i = 0; i < COUNT_OF(cases_of); i++)
        for (const algorithm *entry = catalog[i]->algorithms; entry->name; entry++)
            if ((entry->needs & needed) == needed)
                run_entry(d, comm, catalog[i], entry, cases);
}

static void run_on_pretended_machine(dice d, MPI_Comm comm, int cases, bool torus)
{
    int ranks;
    MPI_Comm reserved;
    MPI_Comm_size(comm, &ranks);
    MPI_Comm_dup(comm, &reserved);
    layout *where = random_layout(&d, ranks, torus);
    while (torus && ranks > 1 && !layout_torus(where)) {
        layout_free(where);
        where = random_layout(&d, ranks, torus);
    }
    context = context_new(reserved, where);
    run_catalog(&d, comm, cases, torus ? NEEDS_TORUS : 0);
    coll_free(&context);
    layout_free(where);
    MPI_Comm_free(&reserved);
}

#define EXPECT_ERROR(code, call) EXPECT((call) == (code), "%s did not give %s", #call, #code)

/* Nothing may be sent, or the calls that follow would go wrong. */
static void give_bad_arguments(void)
{
    int in[2] = {0}, out[2], ranks = context->ranks;
    EXPECT_ERROR(MPI_ERR_COMM, coll_allreduce(NULL, "ring", in, out, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_ARG, coll_allreduce(context, "none", in, out, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_ARG, coll_allreduce(context, NULL, in, out, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_COUNT, coll_allreduce(context, "ring", in, out, -1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_TYPE, coll_allreduce(context, "ring", in, out, 1, MPI_DATATYPE_NULL, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_OP, coll_allreduce(context, "ring", in, out, 1, MPI_INT, MPI_OP_NULL));
    EXPECT_ERROR(MPI_ERR_OP, coll_allreduce(context, "ring", in, out, 1, MPI_INT, MPI_REPLACE));
    EXPECT_ERROR(MPI_ERR_OP, coll_allreduce(context, "ring", in, out, 1, MPI_FLOAT, MPI_BXOR));
    EXPECT_ERROR(MPI_ERR_BUFFER, coll_allreduce(context, "ring", NULL, out, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_BUFFER, coll_allreduce(context, "ring", in, NULL, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_BUFFER, coll_allreduce(context, "ring", in, MPI_IN_PLACE, 1, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_BUFFER, coll_allreduce(context, "ring", in, in, 2, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_SUCCESS, coll_allreduce(context, "ring", NULL, NULL, 0, MPI_INT, MPI_SUM));
    EXPECT_ERROR(MPI_ERR_ARG, coll_gather(context, "knomial:radix=1", in, 0, MPI_INT, out, 0, MPI_INT, 0));
    EXPECT_ERROR(MPI_ERR_ROOT, coll_gather(context, "linear", in, 1, MPI_INT, out, 1, MPI_INT, -1));
    EXPECT_ERROR(MPI_ERR_ROOT, coll_gather(context, "linear", in, 1, MPI_INT, out, 1, MPI_INT, ranks));
    EXPECT_ERROR(MPI_ERR_COUNT, coll_gather(context, "linear", in, -1, MPI_INT, out, 1, MPI_INT, 0));
    EXPECT_ERROR(MPI_ERR_TYPE, coll_gather(context, "linear", in, 1, MPI_DATATYPE_NULL, out, 1, MPI_INT, 0));
    EXPECT_ERROR(MPI_ERR_BUFFER, coll_gather(context, "linear", NULL, 1, MPI_INT, out, 1, MPI_INT, 0));
    EXPECT_ERROR(MPI_ERR_TRUNCATE, coll_gather(context, "linear", in, 2, MPI_INT, out, 1, MPI_INT, context->rank));
    EXPECT_ERROR(MPI_SUCCESS, coll_gather(context, "linear", NULL, 0, MPI_INT, NULL, 0, MPI_INT, 0));
}

static void run_in_place_of_the_job(dice d, int cases)
{
    if (coll_create(MPI_COMM_WORLD, &context))
        EXPECT(false, "%s", coll_error(context));
    else {
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
        give_bad_arguments();
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
        run_catalog(&d, MPI_COMM_WORLD, cases, 0);
    }
    coll_free(&context);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int ranks, cases = argc > 1 ? atoi(argv[1]) : CASE_CYCLE, letter = 0, total;
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    uint64_t seed = 1000 * (argc > 2 ? atoi(argv[2]) : 0) + 10 * ranks;
    MPI_Request wildcard;
    MPI_Irecv(&letter, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &wildcard);

    run_in_place_of_the_job((dice){seed}, cases);
    run_on_pretended_machine((dice){seed + 1}, MPI_COMM_WORLD, cases, true);
    /* All but the first rank, backwards; or the only rank. */
    MPI_Comm part;
    MPI_Comm_split(MPI_COMM_WORLD, world_rank == 0, -world_rank, &part);
    run_on_pretended_machine((dice){seed + 2}, part, cases, false);
    MPI_Comm_free(&part);

    MPI_Send(&(int){77}, 1, MPI_INT, world_rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    EXPECT(letter == 77, "the application's receive got %d from libcoll", letter);
    MPI_Reduce(&faults, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (world_rank == 0)
        printf("%d ranks: %d faults\n", ranks, total);
    MPI_Finalize();
    return faults > 0;
}
