#ifndef COLL_COLLECTIVES_SCATTERV_H
#define COLL_COLLECTIVES_SCATTERV_H

#include "schedule/collective.h"

extern const collective scatterv_collective;

#endif
