/* reduce_scatter ALGORITHM BYTES: sums doubles, and gives each rank BYTES of the sums. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = numbers_filled(state, state->ranks);
    state->receive = program_allocate(state->bytes);
}

static int call(program_state *state)
{
    return coll_reduce_scatter_block(state->context, state->algorithm, state->send, state->receive, number_count(state),
                                     MPI_DOUBLE, MPI_SUM);
}

static bool correct(const program_state *state) { return sums_are_right(state, state->ranks, state->rank); }

int main(int argc, char **argv)
{
    return program_main(&(program){"reduce_scatter", sizeof(double), prepare, call, correct}, argc, argv);
}
