#ifndef COLL_COLLECTIVES_ALLTOALL_H
#define COLL_COLLECTIVES_ALLTOALL_H

#include "schedule/collective.h"

extern const collective alltoall_collective;

#endif
