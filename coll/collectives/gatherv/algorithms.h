/* Gatherv's own algorithms. It shares the others, in patterns/direct/. */
#ifndef COLL_COLLECTIVES_GATHERV_ALGORITHMS_H
#define COLL_COLLECTIVES_GATHERV_ALGORITHMS_H

#include "runtime/direct.h"

int gatherv_adaptive(const direct_call *call);

#endif
