#ifndef COLL_COLLECTIVES_REDUCE_H
#define COLL_COLLECTIVES_REDUCE_H

#include "schedule/collective.h"

extern const collective reduce_collective;

#endif
