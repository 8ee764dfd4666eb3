/* aggregate ALGORITHM BYTES: collects uneven blobs, of BYTES on average, at rank 0. */
#include "uneven.h"

#include <stdlib.h>
#include <string.h>

static int call(program_state *state)
{
    coll_blobs all;
    int status = coll_aggregate(state->context, state->algorithm, state->send, uneven_size(state, state->rank), NULL,
                                NULL, &all, 0);
    if (status == MPI_SUCCESS && state->rank == 0) {
        free(state->receive);
        state->receive = memcpy(program_allocate(all.total), all.data, all.total);
    }
    coll_blobs_free(state->context, &all);
    return status;
}

int main(int argc, char **argv)
{
    return program_main(&(program){"aggregate", 1, uneven_fill, call, uneven_correct}, argc, argv);
}
