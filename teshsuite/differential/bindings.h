/* Makes a drawn call through one of MPI's bindings. */
#ifndef COLLSIM_TEST_BINDINGS_H
#define COLLSIM_TEST_BINDINGS_H

#include "draw.h"

/* THE_LIBRARY is C's PMPI functions, which pass the drop-in by. */
typedef enum { THE_LIBRARY, C, LARGE_COUNTS, MPIF_H, USE_MPI, USE_MPI_F08, BINDINGS } binding;

/* A binding that this library lacks gives way to C. */
int call_through(binding by, const drawn_call *call);

#endif
