#ifndef COLL_COLLECTIVES_ALLGATHER_H
#define COLL_COLLECTIVES_ALLGATHER_H

#include "schedule/collective.h"

extern const collective allgather_collective;

#endif
