#ifndef COLL_COLLECTIVES_GATHERV_H
#define COLL_COLLECTIVES_GATHERV_H

#include "schedule/collective.h"

extern const collective gatherv_collective;

#endif
