/* What the drop-in keeps for each of the program's communicators. */
#ifndef COLL_PMPI_COMMUNICATOR_H
#define COLL_PMPI_COMMUNICATOR_H

#include "pmpi/pool.h"
#include "rules/finder.h"

typedef struct {
    /* A call like the latest reads only these first members. */
    const collective *latest; /* NULL until the finder has been asked */
    ruling latest_ruling;
    pooled_context *pooled;
    int rank, ranks;

    MPI_Comm comm;
    int fixed_block; /* or NO_BLOCK */
    bool is_between_groups;

    uint64_t *hosts; /* see communicator_locate */
    int *world_ranks;
    int host_count; /* counted for the profile, or 0 */

    /* Sets of collectives, by their place in the catalog. */
    uint32_t asked_about, may_be_covered;
    bool was_used;
    const char *left_since; /* why all its calls go to the library, if they do */
    rule_finder *finder;
} communicator;

/* Both after job_open, and only if the job is open. */
void communicators_open(void);
void communicators_close(void);

/* It sends nothing. NULL if the handle is no communicator. */
communicator *communicator_of(MPI_Comm comm);

/* Sets `hosts`. It sends nothing. False, on all ranks alike, unless they are one group within MPI_COMM_WORLD. */
bool communicator_locate(communicator *c);

/* Collective. Gives NULL once there are a context and a finder, or else why this call goes to the library. */
const char *communicator_prepare(communicator *c, const collective *which);

#endif
