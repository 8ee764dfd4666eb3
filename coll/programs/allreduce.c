/* allreduce ALGORITHM BYTES: sums doubles for all ranks. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = numbers_filled(state, 1);
    state->receive = program_allocate(state->bytes);
}

static int call(program_state *state)
{
    return coll_allreduce(state->context, state->algorithm, state->send, state->receive, number_count(state),
                          MPI_DOUBLE, MPI_SUM);
}

static bool correct(const program_state *state) { return sums_are_right(state, state->ranks, 0); }

int main(int argc, char **argv)
{
    return program_main(&(program){"allreduce", sizeof(double), prepare, call, correct}, argc, argv);
}
