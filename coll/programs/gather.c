/* gather ALGORITHM BYTES: gathers bytes at rank 0. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = blocks_filled(state, state->rank, ROOT);
    if (state->rank == ROOT)
        state->receive = blocks_empty(state, EACH_RANK, ROOT);
}

static int call(program_state *state)
{
    return coll_gather(state->context, state->algorithm, state->send, (int)state->bytes, MPI_BYTE, state->receive,
                       (int)state->bytes, MPI_BYTE, ROOT);
}

static bool correct(const program_state *state)
{
    return state->rank != ROOT || blocks_are_right(state, state->receive, EACH_RANK, ROOT);
}

int main(int argc, char **argv) { return program_main(&(program){"gather", 1, prepare, call, correct}, argc, argv); }
