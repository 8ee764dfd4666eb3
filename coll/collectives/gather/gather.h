#ifndef COLL_COLLECTIVES_GATHER_H
#define COLL_COLLECTIVES_GATHER_H

#include "schedule/collective.h"

extern const collective gather_collective;

#endif
