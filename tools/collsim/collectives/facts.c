#include "collectives/facts.h"

#include "collectives/catalog.h"

#define EACH_COLLECTIVE(ROW) \
    ROW(allreduce)           \
    ROW(gather)              \
    ROW(gatherv)             \
    ROW(aggregate)           \
    ROW(barrier)             \
    ROW(reduce)              \
    ROW(bcast)               \
    ROW(scatter)             \
    ROW(scatterv)            \
    ROW(allgather)           \
    ROW(allgatherv)          \
    ROW(reduce_scatter)      \
    ROW(alltoall)            \
    ROW(alltoallv)           \
    ROW(scan)                \
    ROW(exscan)

#define DECLARE(name) extern const collective_facts name##_facts;
#define ADDRESS(name) &name##_facts,

EACH_COLLECTIVE(DECLARE)
static const collective_facts *const rows[] = {EACH_COLLECTIVE(ADDRESS)};

const collective_facts *facts_of(const collective *which)
{
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (rows[i]->collective == which)
            return rows[i];
    return NULL;
}

char *offered_collectives(void)
{
    GString *names = g_string_new(rows[0]->collective->name);
    for (int i = 1; i < COUNT_OF(rows); i++)
        g_string_append_printf(names, "%s%s", i + 1 < COUNT_OF(rows) ? ", " : " or ", rows[i]->collective->name);
    return g_string_free(names, false);
}
