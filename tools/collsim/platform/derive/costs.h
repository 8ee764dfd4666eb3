/* A platform's costs, as the simulation and the cost model take them. */
#ifndef COLLSIM_PLATFORM_DERIVE_COSTS_H
#define COLLSIM_PLATFORM_DERIVE_COSTS_H

#include "platform/read/machine.h"
#include "simgrid/costs.h"

/* A `reduce_rate` above zero replaces the platform's and the model's. Free the result with g_free. */
machine_costs *machine_costs_new(const machine *m, machine_model model, double reduce_rate);

/* Loads a platform to be simulated under a model, which may add to its links. */
machine *machine_load_for(const char *path, machine_model model, GError **error);

/* Applies KEY:VALUE settings, which win over the platform's, as they do on SimGrid's command line. */
void machine_costs_override(machine_costs *costs, char **settings);

/* Reads the value of --model, which is NULL if the option is absent. */
bool parse_model(const char *text, machine_model *model, GError **error);

#endif
