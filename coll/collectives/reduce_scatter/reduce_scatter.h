#ifndef COLL_COLLECTIVES_REDUCE_SCATTER_H
#define COLL_COLLECTIVES_REDUCE_SCATTER_H

#include "schedule/collective.h"

extern const collective reduce_scatter_collective;

#endif
