#ifndef COLL_COLLECTIVES_BARRIER_H
#define COLL_COLLECTIVES_BARRIER_H

#include "schedule/collective.h"

extern const collective barrier_collective;

#endif
