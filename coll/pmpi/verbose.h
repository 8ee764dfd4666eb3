/* COLL_VERBOSE: what ran and how often, or why the library kept a call. */
#ifndef COLL_PMPI_VERBOSE_H
#define COLL_PMPI_VERBOSE_H

#include "pmpi/call.h"

/* Each call is counted once, by its communicator's first rank. */
void verbose_count(const program_call *call);

/* Prints the counts, and starts them anew. */
void verbose_report(void);

#endif
