/* alltoallv ALGORITHM BYTES: sends an uneven block, of BYTES on average, from every rank to every rank. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->sent = block_list_new(state, state->rank, EACH_RANK);
    state->received = block_list_new(state, EACH_RANK, state->rank);
    state->send = blocks_filled(state, state->rank, EACH_RANK);
    state->receive = blocks_empty(state, EACH_RANK, state->rank);
}

static int call(program_state *state)
{
    return coll_alltoallv(state->context, state->algorithm, state->send, state->sent.counts, state->sent.displacements,
                          MPI_BYTE, state->receive, state->received.counts, state->received.displacements, MPI_BYTE);
}

static bool correct(const program_state *state)
{
    return blocks_are_right(state, state->receive, EACH_RANK, state->rank);
}

int main(int argc, char **argv)
{
    return program_main(&(program){"alltoallv", 1, prepare, call, correct, .uneven = true}, argc, argv);
}
