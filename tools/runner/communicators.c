/* Two of SimGrid's C++ functions are wrapped here. If another version names them differently, they are just not. */
#include "runner/communicators.h"

#include "runtime/context.h"

#include <dlfcn.h>

#define INIT_SMP "_ZN7simgrid4smpi4Comm8init_smpEv"
#define RING_ALLGATHER "_ZN7simgrid4smpi15allgather__ringEPKviPNS0_8DatatypeEPviS4_PNS0_4CommE"

typedef void builder(MPI_Comm comm);
typedef int allgather(const void *mine, int count, MPI_Datatype type, void *all, int, MPI_Datatype, MPI_Comm comm);

builder build_communicators __asm__(INIT_SMP);
allgather gather_round_ring __asm__(RING_ALLGATHER);

static int started;
static int awaiting_hosts; /* ranks between the start of a build and its first allgather, which comes at once */

int communicators_built(void) { return started; }

void build_communicators(MPI_Comm comm)
{
    static builder *original;
    original = original ? original : (builder *)dlsym(RTLD_NEXT, INIT_SMP);
    started++;
    awaiting_hosts++;
    original(comm);
}

int gather_round_ring(const void *mine, int count, MPI_Datatype type, void *all, int each, MPI_Datatype each_type,
                      MPI_Comm comm)
{
    static allgather *original;
    original = original ? original : (allgather *)dlsym(RTLD_NEXT, RING_ALLGATHER);
    int ranks = 0;
    if (awaiting_hosts > 0) {
        awaiting_hosts--;
        MPI_Comm_size(comm, &ranks);
    }
    if (ranks > MOST_RANKS_WITH_TRUE_SETUP)
        return context_allgather(comm, mine, all, sizeof(int));
    return original(mine, count, type, all, each, each_type, comm);
}
