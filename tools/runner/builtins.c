#include "runner/builtins.h"

#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "schedule/choice.h"

#include <math.h>
#include <simgrid/forward.h> /* config.h needs it */
#include <string.h>
#include <xbt/config.h>

/* Of several with the same time, the first is named and checked. rab needs the most memory, so it comes late. */
const builtin builtins[] = {
    {&allreduce_collective, "smpi:default", "Linear reduce, then binomial broadcast", 0, 0},
    {&allreduce_collective, "smpi:lr", "Ring", LONG_RING, 0},
    {&allreduce_collective, "smpi:rab1", "Recursive halving, then a linear allgather", POWERS_OF_TWO, 1},
    {&allreduce_collective, "smpi:rab2", "All-to-all, then a linear allgather", 0, 2},
    {&allreduce_collective, "smpi:rab_rdb", "Recursive halving and doubling", 0, 0},
    {&allreduce_collective, "smpi:rdb", "Recursive doubling", 0, 0},
    {&allreduce_collective, "smpi:redbcast", "Reduce, then broadcast", 0, 0},
    {&allreduce_collective, "smpi:smp_binomial", "Binomial trees in and between hosts", HOST_AWARE, 0},
    {&allreduce_collective, "smpi:smp_binomial_pipeline", "The same, pipelined", HOST_AWARE, 0},
    {&allreduce_collective, "smpi:smp_rdb", "Binomial in hosts, recursive doubling between", HOST_AWARE, 0},
    {&allreduce_collective, "smpi:smp_rsag", "Binomial in hosts, reduce-scatter and allgather between",
     HOST_AWARE | LONG_RING, 0},
    {&allreduce_collective, "smpi:smp_rsag_lr", "Binomial in hosts, ring between", HOST_AWARE | LONG_RING, 0},
    {&allreduce_collective, "smpi:smp_rsag_rab", "Binomial in hosts, Rabenseifner between", HOST_AWARE, 0},
    {&allreduce_collective, "smpi:ompi_ring_segmented", "Open MPI's ring in 1 MiB segments", LONG_RING, 0},
    {&allreduce_collective, "smpi:mvapich2_rs", "MVAPICH2's reduce-scatter and allgather", 0, 0},
    {&allreduce_collective, "smpi:mvapich2_two_level", "MVAPICH2's reduce in hosts, allreduce between", HOST_AWARE, 0},
    {&allreduce_collective, "smpi:rab", "Rabenseifner's own code", OWN_ARITHMETIC, 0},
    {&allreduce_collective, "smpi:mpich", "MPICH's choice", SELECTOR | HOST_AWARE, 0},
    {&allreduce_collective, "smpi:ompi", "Open MPI's choice", SELECTOR | HOST_AWARE_IF_SHORT, 0},
    {&allreduce_collective, "smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE, 0},
    {&allreduce_collective, "smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER, 0},
    {&gather_collective, "smpi:default", "Linear, all receives posted at once", 0, 0},
    {&gather_collective, "smpi:ompi_basic_linear", "Linear, one receive at a time", 0, 0},
    {&gather_collective, "smpi:ompi_binomial", "Binomial tree", 0, 0},
    {&gather_collective, "smpi:ompi_linear_sync", "Linear, each rank waiting for the root's call", 0, 0},
    {&gather_collective, "smpi:mvapich2_two_level", "MVAPICH2's gather in hosts, then between", HOST_AWARE, 0},
    {&gather_collective, "smpi:mpich", "MPICH's choice", SELECTOR, 0},
    {&gather_collective, "smpi:ompi", "Open MPI's choice", SELECTOR, 0},
    {&gather_collective, "smpi:mvapich2", "MVAPICH2's choice", SELECTOR, 0},
    {&gather_collective, "smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE, 0},
    {&gatherv_collective, "smpi:default", "Linear, all receives posted at once", 0, 0},
    {0}};

const builtin *builtin_find(const collective *which, const char *name)
{
    for (const builtin *each = builtins; each->name; each++)
        if (each->collective == which && strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

/* SimGrid solves for all p² flows as each one ends. That took up to two minutes on 192 ranks. */
double builtin_effort(const builtin *chosen, int ranks)
{
    bool crashes_at_once = chosen->traits & POWERS_OF_TWO && ranks & (ranks - 1);
    return chosen->all_to_all_phases && !crashes_at_once ? 120 * pow(ranks / 192.0, 4) : 0;
}

const char *builtin_fallback(const builtin *chosen, int ranks, int64_t bytes)
{
    bool unsegmented = ranks > 1 && bytes > 0 && bytes < (int64_t)ranks << 20;
    return unsegmented && strcmp(chosen->name, "smpi:ompi_ring_segmented") == 0 ? "smpi:lr" : NULL;
}

bool builtin_shares_setup(const builtin *chosen, int64_t bytes)
{
    enum { SHORT_BYTES = 2048 };
    return chosen->traits & HOST_AWARE || (chosen->traits & HOST_AWARE_IF_SHORT && bytes < SHORT_BYTES);
}

/* simgrid::smpi::colls::set_collectives(). SMPI reads its settings only at start-up, unless this is called. */
extern void apply_collective_settings(void) __asm__("_ZN7simgrid4smpi5colls15set_collectivesEv");

void builtin_select(const builtin *chosen)
{
    const char *name = chosen->name + strlen(BUILTIN_PREFIX);
    bool whole = chosen->traits & SELECTOR;
    sg_cfg_set_string("smpi/coll-selector", whole ? name : "default");
    sg_cfg_set_string("smpi/allreduce", chosen->collective == &allreduce_collective ? name : "");
    sg_cfg_set_string("smpi/gather", chosen->collective == &gather_collective ? name : "");
    apply_collective_settings();
}
