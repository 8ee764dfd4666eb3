/* What the drop-in keeps for the process and for each communicator. */
#ifndef COLL_PMPI_LAYER_H
#define COLL_PMPI_LAYER_H

#include "rules/rules.h"
#include "runtime/context.h"

/* How one communicator's calls of one collective are served. */
typedef struct {
    bool settled;
    const rule_table *table; /* NULL if none covers it */
    coll_context *context;
} service;

/* Reads the environment, once. Stops the job if the rules are unreadable. */
void layer_start(void);
void layer_finish(void);

/* The first time, it is collective, and stops the job if the ranks' rules differ. Never NULL. */
const service *layer_service(MPI_Comm comm, const collective *which);

/* Counts a call for COLL_VERBOSE. `served_by` is NULL if it went to the library. */
void layer_count(MPI_Comm comm, const collective *which, const service *through, const char *served_by);

#endif
