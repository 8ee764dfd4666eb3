#include "simgrid/communicators.h"

#include "runtime/context.h"
#include "simgrid/hook.h"
#include "simgrid/host_groups.h"
#include "simgrid/played_ring.h"
#include "simgrid/processes.h"
#include "simgrid/recorder.h"

#define INIT_SMP "_ZN7simgrid4smpi4Comm8init_smpEv"
#define RING_ALLGATHER "_ZN7simgrid4smpi15allgather__ringEPKviPNS0_8DatatypeEPviS4_PNS0_4CommE"

typedef void builder(MPI_Comm comm);

builder build_communicators __asm__(INIT_SMP);
allgather_function gather_round_ring __asm__(RING_ALLGATHER);

static int started;
static bool builds_quickly;
static const network_model *rings_play_on;

int communicators_built(void) { return started; }
void communicators_build_quickly(void) { builds_quickly = true; }
void communicators_play_rings(const network_model *net) { rings_play_on = net; }

void build_communicators(MPI_Comm comm)
{
    FIND_ORIGINAL(build_communicators, INIT_SMP);
    started++;
    process_running()->builds_communicators = true;
    recorder *interrupted = recorder_interrupt();
    if (host_groups_serve(comm) && communicator_size(MPI_COMM_WORLD) > MOST_RANKS_WITH_TRUE_SETUP)
        host_groups_join(comm);
    else
        original(comm);
    recorder_resume(interrupted);
    process_running()->builds_communicators = false;
}

/* The rings inside hosts are short, and run side by side. */
static bool spans_all_hosts(MPI_Comm comm)
{
    return comm == MPI_COMM_WORLD || comm == communicator_of_leaders(MPI_COMM_WORLD);
}

int gather_round_ring(const void *mine, int count, MPI_Datatype type, void *all, int each, MPI_Datatype each_type,
                      MPI_Comm comm)
{
    FIND_ORIGINAL(gather_round_ring, RING_ALLGATHER);
    if (process_running()->builds_communicators &&
        (builds_quickly || communicator_size(comm) > MOST_RANKS_WITH_TRUE_SETUP))
        return context_allgather(comm, mine, all, sizeof(int));
    if (process_running()->builds_communicators && rings_play_on && spans_all_hosts(comm)) {
        played_ring_gather(original, rings_play_on, mine, all, comm);
        return MPI_SUCCESS;
    }
    return original(mine, count, type, all, each, each_type, comm);
}
