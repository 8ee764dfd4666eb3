/* allgatherv ALGORITHM BYTES: gives all ranks each rank's uneven block, of BYTES on average. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->received = block_list_new(state, EACH_RANK, ANY_RANK);
    state->send = blocks_filled(state, state->rank, ANY_RANK);
    state->receive = blocks_empty(state, EACH_RANK, ANY_RANK);
}

static int call(program_state *state)
{
    return coll_allgatherv(state->context, state->algorithm, state->send, block_size(state, state->rank, ANY_RANK),
                           MPI_BYTE, state->receive, state->received.counts, state->received.displacements, MPI_BYTE);
}

static bool correct(const program_state *state) { return blocks_are_right(state, state->receive, EACH_RANK, ANY_RANK); }

int main(int argc, char **argv)
{
    return program_main(&(program){"allgatherv", 1, prepare, call, correct, .uneven = true}, argc, argv);
}
