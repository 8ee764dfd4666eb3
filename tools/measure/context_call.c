/* libcoll's calls by descriptor, from its public ones. This file goes once its runtime has the function itself. */
#include "measure/drivers.h"
#include "runtime/arguments.h"

int context_call(coll_context *context, const collective *which, const char *name, const call_arguments *a)
{
    void *output = (void *)a->receive.data;
    if (which->has_operator)
        return coll_allreduce(context, name, a->send.data, output, (int)a->receive.count, a->receive.type, a->op);
    if (collective_is_uneven(which))
        return coll_gatherv(context, name, a->send.data, (int)a->send.count, a->send.type, output,
                            a->receive.counts.items, a->receive.displacements.items, a->receive.type, a->root);
    return coll_gather(context, name, a->send.data, (int)a->send.count, a->send.type, output, (int)a->receive.count,
                       a->receive.type, a->root);
}
