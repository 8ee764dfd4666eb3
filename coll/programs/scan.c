/* scan ALGORITHM BYTES: sums each rank's doubles with those of the ranks before it. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = numbers_filled(state, 1);
    state->receive = program_allocate(state->bytes);
}

static int call(program_state *state)
{
    return coll_scan(state->context, state->algorithm, state->send, state->receive, number_count(state), MPI_DOUBLE,
                     MPI_SUM);
}

static bool correct(const program_state *state) { return sums_are_right(state, state->rank + 1, 0); }

int main(int argc, char **argv)
{
    return program_main(&(program){"scan", sizeof(double), prepare, call, correct}, argc, argv);
}
