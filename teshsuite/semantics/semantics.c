/* semantics CASES SEED: runs CASES calls of every catalog entry on real data, with random parameters, in each setting.
 *
 * The settings are MPI_COMM_WORLD where it really is, and pretended trees and tori, on it and on parts of it.
 * A receive for any source and tag stays posted while libcoll runs. The last line, from rank 0, counts the faults. */
#include "calls.h"
#include "collectives/catalog.h"
#include "machines.h"
#include "runtime/request.h"

#include <string.h>

/* On more, hardly a call has plain words on every rank. */
enum { MOST_RANKS_AGAINST_THE_LIBRARY = 2 };

static coll_context *context;
static char name[MAX_NAME_LENGTH];
static int world_rank, faults;

#define EXPECT(condition, format, ...) \
    ((condition) ? 0 : (faults++, printf("rank %d: " format "\n", world_rank, __VA_ARGS__)))

static void run_entry(dice *d, MPI_Comm comm, const collective *which, const algorithm *entry, int cases)
{
    int first = roll(d, 0, 100000);
    for (int number = first; number < first + cases; number++) {
        random_name(d, which, entry, name);
        drawn_call call = call_draw(which, comm, number);
        int status = context_call(context, which, name, &call.arguments);
        bool commutes = call.shape.commutative, refused = status == MPI_ERR_UNSUPPORTED_OPERATION;
        bool must_refuse = (entry->needs & NEEDS_TORUS && !layout_torus(context->layout)) ||
                           (entry->needs & NEEDS_COMMUTATIVE && !commutes);
        bool may_refuse = must_refuse || (entry->serves && !commutes);
        const char *fault = status ? coll_error(context) : must_refuse ? "it should have refused" : call_fault(&call);
        EXPECT(!fault || (refused && may_refuse), "%s %s, %d ranks, case %d: %s", which->name, name, context->ranks,
               number, fault);
        call_free(&call);
    }
}

static void run_catalog(dice *d, MPI_Comm comm, int cases, unsigned needed)
{
    for (const collective *const *which = catalog; *which; which++)
        for (const algorithm *entry = (*which)->algorithms; entry->name && (*which)->call_mpi; entry++)
            if ((entry->needs & needed) == needed)
                run_entry(d, comm, *which, entry, cases);
}

/* The library's own calls show that the descriptors say what MPI does. Libraries mishandle some odd types, so only
 * calls on plain words count. */
static void check_descriptors(int cases)
{
    for (const collective *const *which = catalog; *which; which++)
        for (int number = 0; number < 8 * cases && (*which)->call_mpi; number++) {
            drawn_call call = call_draw(*which, MPI_COMM_WORLD, number);
            int plain = call.input.data.map.extent == 2 && call.output.data.map.extent == 2 &&
                        call.input.data.map.a + call.output.data.map.a == 0;
            int comparable = plain && call.arguments.op == MPI_SUM && !call.shape.in_place && call.shape.count > 0,
                everywhere;
            MPI_Allreduce(&comparable, &everywhere, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
            const char *fault = !everywhere                                 ? NULL
                                : (*which)->call_mpi(&call.arguments, NULL) ? "an error"
                                                                            : call_fault(&call);
            EXPECT(!fault, "the library's %s, case %d: %s", (*which)->name, number, fault);
            call_free(&call);
        }
}

/* Requests that are under way together may end in any order. */
static void overlap_requests(void)
{
    enum { REQUESTS = 3, COUNT = 5000 };
    static int in[REQUESTS][COUNT], out[REQUESTS][COUNT];
    coll_request *requests[REQUESTS];
    choice chosen;
    reason why;
    choice_parse(catalog_find("allreduce"), "ring", &chosen, &why);
    for (int i = 0; i < REQUESTS; i++) {
        for (int j = 0; j < COUNT; j++)
            in[i][j] = i + j;
        call_arguments arguments = {{in[i], MPI_INT, COUNT}, {out[i], MPI_INT, COUNT}, MPI_SUM};
        EXPECT(!request_new(context, &chosen, &arguments, &requests[i]) && !request_start(requests[i]), "%s",
               coll_error(context));
    }
    for (int i = REQUESTS - 1; i >= 0; i--) {
        for (bool ended = false; i % 2 && !ended;)
            EXPECT(!request_test(requests[i], &ended), "%s", coll_error(context));
        EXPECT(!request_wait(requests[i]), "%s", coll_error(context));
        request_free(requests[i]);
        for (int j = 0; j < COUNT; j++)
            EXPECT(out[i][j] == context->ranks * (i + j), "request %d is wrong at %d", i, j);
    }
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

/* No error handler may be called. Nothing may be sent, or the calls that follow would go wrong. */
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
    EXPECT_ERROR(MPI_ERR_OP, coll_reduce(context, "linear", in, out, 1, MPI_INT, MPI_MAXLOC, 0));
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
        give_bad_arguments();
        overlap_requests();
        run_catalog(&d, MPI_COMM_WORLD, cases, 0);
    }
    coll_free(&context);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int ranks, cases = argc > 1 ? atoi(argv[1]) : CALL_CYCLE, letter = 0, total;
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    uint64_t seed = 1000 * (argc > 2 ? atoi(argv[2]) : 0) + 10 * ranks;
    /* On one rank, MPICH 4.2's own alltoall hangs while the wildcard is posted. */
    if (ranks <= MOST_RANKS_AGAINST_THE_LIBRARY)
        check_descriptors(cases);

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
