/* Makes a call's buffers fit for the algorithms.
 *
 * Reductions work on the user's elements. Other collectives move bytes, the one thing that ranks with different type
 * maps agree on; a buffer with gaps is then staged in the request's workspace. So is any that only MPI can reach. */
#ifndef COLL_RUNTIME_STAGING_H
#define COLL_RUNTIME_STAGING_H

#include "runtime/buffers.h"
#include "runtime/direct.h"

/* After buffers_check. */
void buffers_choose_staging(call_buffers *b, bool is_direct, bool only_mpi_reaches_data);

size_t buffers_staging_bytes(const call_buffers *b);

/* Both give MPI's status. The first stages what needs it at `staging`, and the second delivers it. */
int buffers_load(call_buffers *b, char *staging);
int buffers_unload(const call_buffers *b);

/* After buffers_load. Also copies the block that the rank has for itself. */
direct_call buffers_for_direct(call_buffers *b, const choice *chosen);

#endif
