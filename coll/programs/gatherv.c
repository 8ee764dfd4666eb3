/* gatherv ALGORITHM BYTES: gathers uneven blocks, of BYTES on average, at rank 0. */
#include "uneven.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static void prepare(program_state *state)
{
    if (state->bytes * state->ranks > INT_MAX) {
        fputs("gatherv: the total overflows MPI's displacements; use aggregate\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    uneven_fill(state);
    state->receive = program_allocate(state->rank == 0 ? state->bytes * state->ranks : 0);
}

static int call(program_state *state)
{
    int known = state->rank == 0 ? state->ranks : 0;
    int *counts = program_allocate(2 * (int64_t)sizeof(int) * known), *displacements = counts + known;
    for (int rank = 0, total = 0; rank < known; total += counts[rank++]) {
        counts[rank] = (int)uneven_size(state, rank);
        displacements[rank] = total;
    }
    int status = coll_gatherv(state->context, state->algorithm, state->send, (int)uneven_size(state, state->rank),
                              MPI_BYTE, state->receive, counts, displacements, MPI_BYTE, 0);
    free(counts);
    return status;
}

int main(int argc, char **argv)
{
    return program_main(&(program){"gatherv", 1, prepare, call, uneven_correct}, argc, argv);
}
