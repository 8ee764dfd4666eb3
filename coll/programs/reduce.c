/* reduce ALGORITHM BYTES: sums doubles for rank 0. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = numbers_filled(state, 1);
    state->receive = program_allocate(state->bytes);
}

static int call(program_state *state)
{
    return coll_reduce(state->context, state->algorithm, state->send, state->receive, number_count(state), MPI_DOUBLE,
                       MPI_SUM, ROOT);
}

static bool correct(const program_state *state)
{
    return state->rank != ROOT || sums_are_right(state, state->ranks, 0);
}

int main(int argc, char **argv)
{
    return program_main(&(program){"reduce", sizeof(double), prepare, call, correct}, argc, argv);
}
