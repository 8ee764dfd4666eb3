/* What a study knows of a collective beyond its descriptor. Each has a file here, and a row in facts.c. A collective of
 * libcoll that has none is not offered. */
#ifndef COLLSIM_COLLECTIVES_FACTS_H
#define COLLSIM_COLLECTIVES_FACTS_H

#include "collectives/natives.h"
#include "search/guesses.h"
#include "search/search.h"
#include "simgrid/builtins.h"

/* Lists end with a row that has no name, or with NULL. All but the first member may be left out. */
typedef struct {
    const collective *collective;

    /* How to search among its schedules. The likeliest to win comes first, so that hopeless seeds are dropped early. */
    const search_family *families;
    void (*guess)(const guesser *g); /* names direct functions, which the cost model cannot rate */
    /* A floor from an argument that the descriptor does not give. The greater of the two counts. */
    double (*own_floor)(fabric *net, const call_shape *call);

    builtin_set builtins;
    const char *const *baselines; /* what users have without a study, if MPI has no such call */

    /* Of the MPI call, with CONST for each const that a plug-in may leave out. NULL if it takes no plug-ins. */
    const char *plugin_parameters;

    openmpi_facts openmpi;
    const native *smpi_natives; /* those that are right for every count and placement */
} collective_facts;

/* NULL if it is not offered. */
const collective_facts *facts_of(const collective *which);

/* Those that are offered, as in "allreduce, gather or gatherv". */
char *offered_collectives(void);

#endif
