/* aggregate ALGORITHM BYTES: collects uneven blobs, of BYTES on average, at rank 0. */
#include "blocks.h"

#include <stdlib.h>
#include <string.h>

static void prepare(program_state *state) { state->send = blocks_filled(state, state->rank, ROOT); }

static int call(program_state *state)
{
    coll_blobs all;
    int status = coll_aggregate(state->context, state->algorithm, state->send, block_size(state, state->rank, ROOT),
                                NULL, NULL, &all, ROOT);
    if (status == MPI_SUCCESS && state->rank == ROOT) {
        free(state->receive);
        state->receive = memcpy(program_allocate(all.total), all.data, all.total);
    }
    coll_blobs_free(state->context, &all);
    return status;
}

static bool correct(const program_state *state)
{
    return state->rank != ROOT || blocks_are_right(state, state->receive, EACH_RANK, ROOT);
}

int main(int argc, char **argv)
{
    return program_main(&(program){"aggregate", 1, prepare, call, correct, .uneven = true}, argc, argv);
}
