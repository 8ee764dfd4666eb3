/* Runs a rank's steps with MPI's point-to-point calls. */
#ifndef COLL_CORE_EXECUTOR_H
#define COLL_CORE_EXECUTOR_H

#include "runtime/datatype.h"

/* Of the steps that are ready, the least goes first. Receives cost nothing to post and let the peer start. */
static inline double step_priority(const step *each) { return each->kind != RECEIVE; }

int execute(coll_context *context, const schedule *s, const void *input, void *output, const datatype *type, MPI_Op op);

#endif
