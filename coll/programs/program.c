#include "program.h"

#include "wake_order.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALLS = 2 };

#ifdef SMPI_H
/* A barrier leaves ranks tens of µs apart, but simulated ranks share a clock and can sleep until the same instant.
 * MPI_Wtime would advance that clock. */
extern double simgrid_get_clock(void);
extern void sg_actor_sleep_until(double time);
extern void sg_cfg_set_boolean(const char *name, const char *value);

static double now(void) { return simgrid_get_clock(); }

static double start_together(void)
{
    enum { PERIOD_S = 1000 };
    double next = PERIOD_S * (1.0 + (double)(int64_t)(now() / PERIOD_S));
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    sg_actor_sleep_until(time_to_fall_asleep(rank, next));
    sg_actor_sleep_until(next);
    return next;
}
#else
static double now(void) { return MPI_Wtime(); }

static double start_together(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    return now();
}
#endif

void *program_allocate(int64_t bytes)
{
    void *memory = calloc(bytes + 1, 1);
    if (!memory) {
        fprintf(stderr, "cannot allocate %" PRId64 " bytes\n", bytes);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    return memory;
}

static int measure(const program *collective, program_state *state)
{
    if (collective->prepare)
        collective->prepare(state);
    enum { SECONDS, WRONG_ANSWERS, FIGURES };
    double mine[FIGURES] = {0}, worst[FIGURES];
    for (int call = 0; call < CALLS; call++) {
        double start = start_together();
        if (collective->call(state) != MPI_SUCCESS) {
            if (state->rank == 0)
                fprintf(stderr, "%s: %s\n", collective->name, coll_error(state->context));
            return EXIT_BAD_INPUT;
        }
        mine[SECONDS] = now() - start;
        mine[WRONG_ANSWERS] += collective->correct && !collective->correct(state);
    }
    start_together(); /* keeps the summary's messages away from the timed call */
    MPI_Allreduce(mine, worst, FIGURES, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (state->rank == 0)
        printf("%s %s: %d ranks, %" PRId64 " bytes: %s in %.9f s\n", collective->name, state->algorithm, state->ranks,
               state->bytes, worst[WRONG_ANSWERS] > 0 ? "wrong" : "ok", worst[SECONDS]);
    return worst[WRONG_ANSWERS] > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Negative if the arguments are bad. */
static int64_t read_bytes(const program *collective, int argc, char **argv)
{
    if (collective->unit == 0)
        return argc == 2 || (argc == 3 && strcmp(argv[2], "0") == 0) ? 0 : -1;
    char *end = "";
    int64_t bytes = argc == 3 ? strtoll(argv[2], &end, 10) : -1;
    int64_t most_units = collective->uneven ? INT_MAX / 3 * 2 : INT_MAX; /* blocks reach 150% of the mean */
    return *end || bytes % collective->unit || bytes / collective->unit > most_units ? -1 : bytes;
}

static int run(const program *collective, program_state *state, int argc, char **argv)
{
    state->bytes = read_bytes(collective, argc, argv);
    if (state->bytes < 0) {
        if (state->rank == 0 && collective->unit == 0)
            fprintf(stderr, "Usage: %s ALGORITHM\n", collective->name);
        else if (state->rank == 0)
            fprintf(stderr, "Usage: %s ALGORITHM BYTES, where BYTES is a rank's share and a multiple of %" PRId64 "\n",
                    collective->name, collective->unit);
        return EXIT_BAD_INPUT;
    }
    state->algorithm = argv[1];
    int status = EXIT_BAD_INPUT;
    if (coll_create(MPI_COMM_WORLD, &state->context) == MPI_SUCCESS)
        status = measure(collective, state);
    else if (state->rank == 0)
        fprintf(stderr, "%s: %s\n", collective->name, coll_error(state->context));
    coll_free(&state->context);
    return status;
}

int program_main(const program *collective, int argc, char **argv)
{
#ifdef SMPI_H
    /* As in a study. Otherwise the speed of the machine that simulates would be part of the time. */
    sg_cfg_set_boolean("smpi/simulate-computation", "no");
#endif
    MPI_Init(&argc, &argv);
    program_state state = {.uneven = collective->uneven};
    MPI_Comm_rank(MPI_COMM_WORLD, &state.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &state.ranks);
    int status = run(collective, &state, argc, argv);
    free(state.send);
    free(state.receive);
    free(state.sent.counts);
    free(state.received.counts);
    MPI_Finalize();
    return status;
}
