/* alltoall ALGORITHM BYTES: sends BYTES from every rank to every rank. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = blocks_filled(state, state->rank, EACH_RANK);
    state->receive = blocks_empty(state, EACH_RANK, state->rank);
}

static int call(program_state *state)
{
    return coll_alltoall(state->context, state->algorithm, state->send, (int)state->bytes, MPI_BYTE, state->receive,
                         (int)state->bytes, MPI_BYTE);
}

static bool correct(const program_state *state)
{
    return blocks_are_right(state, state->receive, EACH_RANK, state->rank);
}

int main(int argc, char **argv) { return program_main(&(program){"alltoall", 1, prepare, call, correct}, argc, argv); }
