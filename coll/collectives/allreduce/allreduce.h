#ifndef COLL_COLLECTIVES_ALLREDUCE_H
#define COLL_COLLECTIVES_ALLREDUCE_H

#include "schedule/collective.h"

extern const collective allreduce_collective;

#endif
