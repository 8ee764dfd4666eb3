#ifndef COLL_COLLECTIVES_SCAN_H
#define COLL_COLLECTIVES_SCAN_H

#include "schedule/collective.h"

extern const collective scan_collective;

#endif
