#ifndef COLL_COLLECTIVES_EXSCAN_H
#define COLL_COLLECTIVES_EXSCAN_H

#include "schedule/collective.h"

extern const collective exscan_collective;

#endif
