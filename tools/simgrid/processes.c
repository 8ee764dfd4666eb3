#include "simgrid/processes.h"

#include "simgrid/model.h"

#include <glib.h>
#include <simgrid/actor.h>

long pid_in_group(MPI_Group group, int rank) __asm__("_ZNK7simgrid4smpi5Group5actorEi");

static smpi_process *describe(sg_actor_t actor)
{
    const char *rank = sg_actor_get_property_value(actor, "rank");
    smpi_process *process = g_new0(smpi_process, 1);
    process->rank = rank ? (int)g_ascii_strtoll(rank, NULL, 10) : -1;
    process->pid = sg_actor_get_pid(actor);
    process->host = sg_actor_get_host(actor);
    process->costs = model_costs_on(process->host);
    return process;
}

smpi_process *process_by_pid(long pid)
{
    static GPtrArray *known;
    if (pid <= 0)
        return NULL;
    if (!known)
        known = g_ptr_array_new();
    if (pid >= known->len)
        g_ptr_array_set_size(known, (int)pid + 1);
    sg_actor_t actor = known->pdata[pid] ? NULL : sg_actor_by_pid(pid);
    if (actor)
        known->pdata[pid] = describe(actor);
    return known->pdata[pid];
}

smpi_process *process_running(void) { return process_by_pid(sg_actor_self_get_pid()); }
smpi_process *process_in(MPI_Comm comm, int rank)
{
    return process_by_pid(pid_in_group(communicator_group(comm), rank));
}
