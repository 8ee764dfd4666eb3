#include "runner/driver.h"

#include "collectives/allreduce/allreduce.h"
#include "runner/payload.h"

#include <string.h>

void trial_make_inputs(trial *t)
{
    const variant *v = &t->job->variant;
    int64_t count = t->count + (int64_t)t->ranks * INPUT_STRIDE;
    t->inputs = payload_allocate(count * v->type->size);
    if (t->job->real_data)
        elements_fill(t->inputs, count, v->type, v->collective == &allreduce_collective ? v->op : NULL, t->ranks,
                      v->seed);
}

bool trial_compare(const trial *t, const char *actual, const char *expected, const char *owner, int rank, reason *why)
{
    const element_type *type = t->job->variant.type;
    if (memcmp(actual, expected, (size_t)t->count * type->size) == 0)
        return true;
    int64_t at = 0;
    while (actual[at] == expected[at])
        at++;
    at -= at % type->size;
    g_autofree char *got = element_text(type, actual + at), *wanted = element_text(type, expected + at);
    return because(why, "%s %d, element %d: expected %s, got %s", owner, rank, (int)(at / type->size), wanted, got);
}
