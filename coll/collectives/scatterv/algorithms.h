#ifndef COLL_COLLECTIVES_SCATTERV_ALGORITHMS_H
#define COLL_COLLECTIVES_SCATTERV_ALGORITHMS_H

#include "runtime/direct.h"

int scatterv_down_tree(const direct_call *call);

#endif
