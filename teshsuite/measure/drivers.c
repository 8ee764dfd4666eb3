/* The drivers on a real MPI, with each rank in its own process. Every collective of the catalog must pass with the
 * library's algorithm and with libcoll's first, and must fail when a call is left out. */
#include "measure/drivers.h"

#include <string.h>

enum { BLOCK_BYTES = 40, CALLS = 3 };

static int rank, ranks;
static const reduction *user_op;
static const element_type *user_type;

static void apply_user_op(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    elements_reduce(in, inout, *count, user_type, user_op);
}

static int on_any_rank(bool happened)
{
    int any = happened;
    MPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_INT, MPI_LOR, MPI_COMM_WORLD);
    return any;
}

/* Some blocks are empty, and two ranks have as much for each other. */
static trial *make_trial(const trial *header)
{
    int64_t count = length_count(trial_collective(header), ranks), *lengths = NEW_ARRAY(int64_t, count + 1);
    for (int64_t i = 0; i < count; i++)
        lengths[i] = (i / ranks + i % ranks + 1) % 3 * BLOCK_BYTES;
    trial *made = trial_new(header, count > 0 ? lengths : NULL);
    free(lengths);

    /* As a launcher's ranks would get it. */
    FILE *file = tmpfile();
    trial_write(made, file);
    free(made);
    rewind(file);
    trial *read = trial_read(file);
    fclose(file);
    return read;
}

static bool complain(const trial *t, const char *what)
{
    printf("%s %s, --op %s --type %s%s, rank %d: %s\n", trial_collective(t)->name, t->algorithm, trial_op(t)->name,
           trial_type(t)->name, t->in_place ? " --in-place" : "", rank, what);
    return false;
}

static bool passes(const trial *header, coll_context *context, MPI_Op noncommutative)
{
    trial *t = make_trial(header);
    user_op = trial_op(t);
    user_type = trial_type(t);
    driver_setup setup = {rank, 1, true, malloc, free, MPI_Wtime};
    driver *d = driver_new(t, &setup);
    callee target = {context, NULL, MPI_COMM_WORLD, user_op->commutative ? user_op->handle : noncommutative};
    reason why = {"the call failed"};
    bool right = true;
    for (int call = 0; call < CALLS; call++) {
        driver_load(d, rank, call);
        if (driver_call(d, rank, call, &target) != MPI_SUCCESS || !driver_verify(d, rank, call, &why))
            right = complain(t, why.text);
    }
    if (trial_collective(t)->counts != NO_DATA && !on_any_rank(!driver_verify(d, rank, CALLS, &why)))
        right = complain(t, "the answer of the call before passed");
    driver_free(d);
    free(t);
    return right;
}

static bool is_defined(const trial *t)
{
    const collective *which = trial_collective(t);
    if (t->in_place && which->in_place == NEVER_IN_PLACE)
        return false;
    if (!which->has_operator)
        return t->op == 0;
    return trial_op(t)->needs_integers ? !trial_type(t)->floating : trial_type(t)->size > 1;
}

static bool passes_both_ways(trial header, coll_context *context, MPI_Op noncommutative)
{
    const collective *which = trial_collective(&header);
    snprintf(header.algorithm, sizeof header.algorithm, BUILTIN_PREFIX "default");
    bool right = !which->call_mpi || passes(&header, NULL, noncommutative);
    snprintf(header.algorithm, sizeof header.algorithm, "%s", which->algorithms->name);
    bool serves = trial_op(&header)->commutative || !(which->algorithms->needs & NEEDS_COMMUTATIVE);
    return (!serves || passes(&header, context, noncommutative)) && right;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Op noncommutative;
    MPI_Op_create(apply_user_op, false, &noncommutative);
    coll_context *context;
    bool right = coll_create(MPI_COMM_WORLD, &context) == MPI_SUCCESS;
    trial t = {.ranks = ranks, .purpose = CHECK_EVERY_CALL, .repeats = CALLS, .seed = 1};
    for (t.collective = 0; catalog[t.collective]; t.collective++)
        for (t.type = 0; trial_type(&t)->name; t.type++)
            for (t.op = 0; trial_op(&t)->name; t.op++)
                for (int in_place = 0; in_place < 2; in_place++) {
                    t.in_place = in_place;
                    t.root = trial_collective(&t)->has_root ? (t.type + in_place) % ranks : 0;
                    t.bytes = trial_collective(&t)->counts == NO_DATA ? 0 : BLOCK_BYTES;
                    if (is_defined(&t))
                        right &= passes_both_ways(t, context, noncommutative);
                }
    MPI_Finalize();
    return !right;
}
