#include "collectives/natives.h"

#include <glib.h>

const char *native_model(const native *it, const call_shape *call)
{
    return it->model_at ? it->model_at(it, call) : it->model;
}

const char *native_unless_too_short_to_halve(const native *self, const call_shape *call)
{
    int64_t members = (int64_t)1 << g_bit_nth_msf(call->ranks, -1);
    return call->count < members ? NULL : self->model;
}
