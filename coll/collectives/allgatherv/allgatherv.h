#ifndef COLL_COLLECTIVES_ALLGATHERV_H
#define COLL_COLLECTIVES_ALLGATHERV_H

#include "schedule/collective.h"

extern const collective allgatherv_collective;

#endif
