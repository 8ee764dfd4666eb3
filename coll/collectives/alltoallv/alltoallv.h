#ifndef COLL_COLLECTIVES_ALLTOALLV_H
#define COLL_COLLECTIVES_ALLTOALLV_H

#include "schedule/collective.h"

extern const collective alltoallv_collective;

#endif
