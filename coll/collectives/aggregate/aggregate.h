#ifndef COLL_COLLECTIVES_AGGREGATE_H
#define COLL_COLLECTIVES_AGGREGATE_H

#include "schedule/collective.h"

extern const collective aggregate_collective;

#endif
