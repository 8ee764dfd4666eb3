/* The machine model of the simulation in this process. The hooks in requests.c, operators.c and solver.c apply it. */
#ifndef COLLSIM_SIMGRID_MODEL_H
#define COLLSIM_SIMGRID_MODEL_H

#include "simgrid/costs.h"

#include <simgrid/forward.h>

/* The costs must outlive the simulation. Without this call, SimGrid is left as it is. */
void model_install(const machine_costs *costs);

const machine_costs *model_costs(void);
static inline bool model_is_stock(void) { return model_costs()->model == MODEL_STOCK; }

/* The costs, with the host's own smpi/os, smpi/ois and smpi/or if it has any. */
const machine_costs *model_costs_on(const_sg_host_t host);
bool host_has_own_overheads(const char *host_name);

#endif
