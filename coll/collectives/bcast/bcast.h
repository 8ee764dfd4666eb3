#ifndef COLL_COLLECTIVES_BCAST_H
#define COLL_COLLECTIVES_BCAST_H

#include "schedule/collective.h"

extern const collective bcast_collective;

#endif
