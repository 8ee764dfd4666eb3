#ifndef COLL_COLLECTIVES_SCATTER_H
#define COLL_COLLECTIVES_SCATTER_H

#include "schedule/collective.h"

extern const collective scatter_collective;

#endif
