/* A platform's costs, as libcoll's cost model takes them beside the topology. */
#ifndef COLLSIM_PLATFORM_DERIVE_PRICES_H
#define COLLSIM_PLATFORM_DERIVE_PRICES_H

#include "estimate/prices.h"
#include "simgrid/costs.h"

/* `loopback` is the bandwidth of a host's. */
price_list prices_of_costs(const machine_costs *costs, double loopback);

#endif
