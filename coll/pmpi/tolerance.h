/* Arguments that the standard forbids and libraries let pass. One rank alone may have them, so it cannot leave the call
 * to the library: the others would wait for it in libcoll. */
#ifndef COLL_PMPI_TOLERANCE_H
#define COLL_PMPI_TOLERANCE_H

#include "pmpi/call.h"

/* After libcoll has refused the arguments with `status`: makes them acceptable, or gives false if they are an error for
 * the library too. The caller frees `lists` after the call. */
bool tolerate(const program_call *call, int status, call_arguments *arguments, void **lists);

#endif
