/* allgather ALGORITHM BYTES: gives all ranks each rank's bytes. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->send = blocks_filled(state, state->rank, ANY_RANK);
    state->receive = blocks_empty(state, EACH_RANK, ANY_RANK);
}

static int call(program_state *state)
{
    return coll_allgather(state->context, state->algorithm, state->send, (int)state->bytes, MPI_BYTE, state->receive,
                          (int)state->bytes, MPI_BYTE);
}

static bool correct(const program_state *state) { return blocks_are_right(state, state->receive, EACH_RANK, ANY_RANK); }

int main(int argc, char **argv) { return program_main(&(program){"allgather", 1, prepare, call, correct}, argc, argv); }
