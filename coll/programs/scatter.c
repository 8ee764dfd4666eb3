/* scatter ALGORITHM BYTES: gives each rank its bytes from rank 0. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->receive = blocks_empty(state, ROOT, state->rank);
    if (state->rank == ROOT)
        state->send = blocks_filled(state, ROOT, EACH_RANK);
}

static int call(program_state *state)
{
    return coll_scatter(state->context, state->algorithm, state->send, (int)state->bytes, MPI_BYTE, state->receive,
                        (int)state->bytes, MPI_BYTE, ROOT);
}

static bool correct(const program_state *state) { return blocks_are_right(state, state->receive, ROOT, state->rank); }

int main(int argc, char **argv) { return program_main(&(program){"scatter", 1, prepare, call, correct}, argc, argv); }
