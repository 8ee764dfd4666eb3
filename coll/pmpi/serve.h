/* The way of every call through the drop-in. */
#ifndef COLL_PMPI_SERVE_H
#define COLL_PMPI_SERVE_H

#include "pmpi/call.h"

/* Runs the call in libcoll or in the library, alike on all ranks, and gives MPI's status. */
int serve(const collective *which, const call_arguments *arguments, library_call *library);

#endif
