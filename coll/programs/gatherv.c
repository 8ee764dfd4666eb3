/* gatherv ALGORITHM BYTES: gathers uneven blocks, of BYTES on average, at rank 0. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = blocks_filled(state, state->rank, ROOT);
    if (state->rank != ROOT)
        return;
    state->received = block_list_new(state, EACH_RANK, ROOT);
    state->receive = blocks_empty(state, EACH_RANK, ROOT);
}

static int call(program_state *state)
{
    return coll_gatherv(state->context, state->algorithm, state->send, block_size(state, state->rank, ROOT), MPI_BYTE,
                        state->receive, state->received.counts, state->received.displacements, MPI_BYTE, ROOT);
}

static bool correct(const program_state *state)
{
    return state->rank != ROOT || blocks_are_right(state, state->receive, EACH_RANK, ROOT);
}

int main(int argc, char **argv)
{
    return program_main(&(program){"gatherv", 1, prepare, call, correct, .uneven = true}, argc, argv);
}
