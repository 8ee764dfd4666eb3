/* exscan ALGORITHM BYTES: gives each rank the sum of the doubles of the ranks before it. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = numbers_filled(state, 1);
    state->receive = program_allocate(state->bytes);
}

static int call(program_state *state)
{
    return coll_exscan(state->context, state->algorithm, state->send, state->receive, number_count(state), MPI_DOUBLE,
                       MPI_SUM);
}

static bool correct(const program_state *state) { return state->rank == 0 || sums_are_right(state, state->rank, 0); }

int main(int argc, char **argv)
{
    return program_main(&(program){"exscan", sizeof(double), prepare, call, correct}, argc, argv);
}
