/* What a message meets at each level of the machine, found by sampling its real paths. */
#ifndef COLLSIM_SEARCH_SKETCH_LEVELS_H
#define COLLSIM_SEARCH_SKETCH_LEVELS_H

#include "model/fabric.h"

typedef struct {
    double latency, bandwidth; /* of a message that is alone, as means */
    double crowded_s_a_byte;   /* if all ranks send at once */
    locality where;
} way_figures;

typedef struct {
    way_figures any, next; /* to any other member of the level's group, and to the next one round */
} level_figures;

/* One for each of level_widths. The caller frees them. */
level_figures *levels_measure(fabric *net, bool rank_order);

#endif
