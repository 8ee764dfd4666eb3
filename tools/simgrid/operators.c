#include "simgrid/operators.h"

#include "simgrid/hook.h"
#include "simgrid/model.h"
#include "simgrid/processes.h"
#include "simgrid/recorder.h"

#include <glib.h>
#include <simgrid/actor.h>

#define APPLY "_ZNK7simgrid4smpi2Op5applyEPKvPvPKiPNS0_8DatatypeE"
#define RAB_ALLREDUCE "_ZN7simgrid4smpi14allreduce__rabEPKvPviPNS0_8DatatypeEPNS0_2OpEPNS0_4CommE"
#define RAB_REDUCE "_ZN7simgrid4smpi11reduce__rabEPKvPviPNS0_8DatatypeEPNS0_2OpEiPNS0_4CommE"

void operator_apply(MPI_Op self, const void *in, void *inout, const int *count, MPI_Datatype type) __asm__(APPLY);
int rab_allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) __asm__(RAB_ALLREDUCE);
int rab_reduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) __asm__(RAB_REDUCE);

/* SMPI's algorithm `rab` has loops of its own for the arithmetic. It runs them on each message with these tags. */
static const int RAB_REDUCED_TAGS[] = {1220, 1221, 1231, 1232};

int64_t bytes_of_elements(int count, MPI_Datatype type)
{
    MPI_Count size = 0;
    if (count > 0)
        PMPI_Type_size_x(type, &size);
    return count * size;
}

static void charge(int64_t bytes)
{
    const smpi_process *self = process_running();
    if (self && self->rank >= 0)
        sg_actor_sleep_for(costs_of_reduction(model_costs(), (double)bytes));
}

void operator_apply(MPI_Op self, const void *in, void *inout, const int *count, MPI_Datatype type)
{
    FIND_ORIGINAL(operator_apply, APPLY);
    static int depth;          /* a user's operator may call MPI_Reduce_local, which is the same work */
    if (self == MPI_REPLACE) { /* SMPI unpacks derived types with it. That is a copy, and free. */
        original(self, in, inout, count, type);
        return;
    }
    int64_t bytes = bytes_of_elements(*count, type);
    if (recorder_running) {
        recorder_reduce(recorder_running, in, inout, bytes, type, self);
        return;
    }
    depth++;
    original(self, in, inout, count, type);
    if (--depth == 0)
        charge(bytes);
}

void operators_charge_own_arithmetic(int tag, int64_t bytes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RAB_REDUCED_TAGS); i++)
        if (tag == RAB_REDUCED_TAGS[i] && recorder_running)
            recorder_reduce(recorder_running, NULL, NULL, bytes, MPI_DATATYPE_NULL, MPI_OP_NULL);
        else if (tag == RAB_REDUCED_TAGS[i])
            charge(bytes);
}

/* Its loops take a millisecond a rank for 16 MiB, even in a recording. But it only ever halves its count, so a
 * recording may run it on a fraction of one that halves evenly, and count each element as several. Gives that count. */
static int begin_rab(int count, MPI_Comm comm)
{
    process_running()->does_own_arithmetic = true;
    int ranks = communicator_size(comm);
    if (!recorder_running || recorder_running->recording->is_traceable || ranks == 1)
        return count;
    int pieces = 1 << g_bit_storage(ranks); /* more than it cuts the data into */
    for (; count > 0 && count % (2 * pieces) == 0; count /= 2)
        recorder_running->doublings++;
    return count;
}

static int end_rab(int status)
{
    process_running()->does_own_arithmetic = false;
    if (recorder_running)
        recorder_running->doublings = 0;
    return status;
}

int rab_allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    FIND_ORIGINAL(rab_allreduce, RAB_ALLREDUCE);
    return end_rab(original(in, out, begin_rab(count, comm), type, op, comm));
}

int rab_reduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm)
{
    FIND_ORIGINAL(rab_reduce, RAB_REDUCE);
    return end_rab(original(in, out, begin_rab(count, comm), type, op, root, comm));
}
