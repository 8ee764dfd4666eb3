/* A placement as libcoll sees it. */
#ifndef COLLSIM_PLACEMENT_RANK_LAYOUT_H
#define COLLSIM_PLACEMENT_RANK_LAYOUT_H

#include "placement/placement.h"
#include "simgrid/costs.h"
#include "topology/layout.h"

layout *placement_layout(const machine *m, const machine_costs *costs, const placement *p, GError **error);

#endif
