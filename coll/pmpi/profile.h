/* COLL_PROFILE: each rank adds up its own calls, and one writes the sums at the end. */
#ifndef COLL_PMPI_PROFILE_H
#define COLL_PMPI_PROFILE_H

#include "pmpi/call.h"

void profile_open(void);

/* For a call that has succeeded. */
void profile_count(const program_call *call, double seconds);

/* Collective. A file that cannot be written gets a message, and the program goes on. */
void profile_close(void);

#endif
