/* allreduce ALGORITHM BYTES: sums doubles with one of libcoll's algorithms. */
#include "program.h"

static double input(int rank, int64_t index) { return (rank + 1.0) * (double)(index % 1021 + 1); }
static int count_of(const program_state *state) { return (int)(state->bytes / (int64_t)sizeof(double)); }

static void prepare(program_state *state)
{
    double *send = state->send = program_allocate(state->bytes);
    state->receive = program_allocate(state->bytes);
    for (int i = 0; i < count_of(state); i++)
        send[i] = input(state->rank, i);
}

static int call(program_state *state)
{
    return coll_allreduce(state->context, state->algorithm, state->send, state->receive, count_of(state), MPI_DOUBLE,
                          MPI_SUM);
}

static bool correct(const program_state *state)
{
    const double *sum = state->receive;
    for (int i = 0; i < count_of(state); i++)
        if (sum[i] != input(0, i) * state->ranks * (state->ranks + 1) / 2)
            return false;
    return true;
}

int main(int argc, char **argv)
{
    return program_main(&(program){"allreduce", sizeof(double), prepare, call, correct}, argc, argv);
}
