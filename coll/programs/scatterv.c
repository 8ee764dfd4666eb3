/* scatterv ALGORITHM BYTES: gives each rank an uneven block, of BYTES on average, from rank 0. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->receive = blocks_empty(state, ROOT, state->rank);
    if (state->rank != ROOT)
        return;
    state->sent = block_list_new(state, ROOT, EACH_RANK);
    state->send = blocks_filled(state, ROOT, EACH_RANK);
}

static int call(program_state *state)
{
    return coll_scatterv(state->context, state->algorithm, state->send, state->sent.counts, state->sent.displacements,
                         MPI_BYTE, state->receive, block_size(state, ROOT, state->rank), MPI_BYTE, ROOT);
}

static bool correct(const program_state *state) { return blocks_are_right(state, state->receive, ROOT, state->rank); }

int main(int argc, char **argv)
{
    return program_main(&(program){"scatterv", 1, prepare, call, correct, .uneven = true}, argc, argv);
}
