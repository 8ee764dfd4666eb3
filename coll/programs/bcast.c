/* bcast ALGORITHM BYTES: gives all ranks rank 0's bytes. */
#include "blocks.h"

static void prepare(program_state *state)
{
    state->receive = (state->rank == ROOT ? blocks_filled : blocks_empty)(state, ROOT, ANY_RANK);
}

static int call(program_state *state)
{
    return coll_bcast(state->context, state->algorithm, state->receive, (int)state->bytes, MPI_BYTE, ROOT);
}

static bool correct(const program_state *state) { return blocks_are_right(state, state->receive, ROOT, ANY_RANK); }

int main(int argc, char **argv) { return program_main(&(program){"bcast", 1, prepare, call, correct}, argc, argv); }
