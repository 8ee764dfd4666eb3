/* gather ALGORITHM BYTES: gathers bytes at rank 0 with one of libcoll's algorithms. */
#include "program.h"

static unsigned char input(int rank, int64_t index) { return (unsigned char)(rank * 37 + rank / 256 + index % 251); }

static void prepare(program_state *state)
{
    unsigned char *send = state->send = program_allocate(state->bytes);
    state->receive = program_allocate(state->rank == 0 ? state->bytes * state->ranks : 0);
    for (int64_t i = 0; i < state->bytes; i++)
        send[i] = input(state->rank, i);
}

static int call(program_state *state)
{
    return coll_gather(state->context, state->algorithm, state->send, (int)state->bytes, MPI_BYTE, state->receive,
                       (int)state->bytes, MPI_BYTE, 0);
}

static bool correct(const program_state *state)
{
    const unsigned char *next = state->receive;
    for (int rank = 0; rank < state->ranks && state->rank == 0; rank++)
        for (int64_t i = 0; i < state->bytes; i++)
            if (*next++ != input(rank, i))
                return false;
    return true;
}

int main(int argc, char **argv) { return program_main(&(program){"gather", 1, prepare, call, correct}, argc, argv); }
