#include "simgrid/ranks.h"

#include "simgrid/calls.h"
#include "simgrid/communicators.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>

static int ranks_started, ranks_ready;
static double first_allreduce_s, second_allreduce_s; /* of a host-aware server's set-up */

static void keep_operand(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)count, (void)type;
}

static void time_small_allreduce(MPI_Op op, double *longest_s)
{
    int mine = 0, all;
    double start = simgrid_get_clock();
    MPI_Allreduce(&mine, &all, 1, MPI_INT, op, MPI_COMM_WORLD);
    *longest_s = fmax(*longest_s, simgrid_get_clock() - start);
}

/* For an operator that does not commute, MPICH's algorithm builds the communicators and then leaves them unused. A
 * second call shows what the first took beside that. */
static void build_host_communicators(void)
{
    static const builtin mpich = {.name = BUILTIN_PREFIX "mpich"};
    static const builtin_set allreduces = {.setting = "smpi/allreduce"};
    MPI_Op op;
    MPI_Op_create(keep_operand, false, &op);
    builtin_select(&allreduces, &mpich);
    time_small_allreduce(op, &first_allreduce_s);
    sg_actor_sleep_until(CALL_PERIOD_S / 2.0);
    time_small_allreduce(op, &second_allreduce_s);
}

/* An actor of its own, so that all ranks wait for the first call alike. */
static void serve(int argc, char **argv)
{
    (void)argc, (void)argv;
    double host_setup_s = fmax(0, first_allreduce_s - second_allreduce_s);
    calls_begin(fork_server_serve(host_setup_s));
}

/* SMPI takes a rank's child for a rank of the same host when it builds communicators. A grandchild is safe. */
static void start_server(int argc, char **argv)
{
    (void)argc, (void)argv;
    sg_actor_start(sg_actor_init("server", sg_host_self()), serve, 0, NULL);
}

static void prepare_server(const server_plan *plan)
{
    plan->when_loaded(plan->context);
    if (plan->host_aware)
        communicators_play_rings(plan->network_to_play_on(plan->context));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    calls_enrol(rank, ranks);
    if (ranks_started++ == 0)
        prepare_server(fork_server_plan());
    if (fork_server_plan()->host_aware)
        build_host_communicators();
    if (++ranks_ready == ranks)
        sg_actor_start(sg_actor_init("starter", sg_host_self()), start_server, 0, NULL);
    for (;;)
        calls_take_part(rank);
}

void ranks_run(const server_plan *plan, int pool_socket)
{
    fork_server_start(plan, pool_socket);
    fork_server_answer(calls_deadlock());
}
