/* The wiring that a topology.conf implies. */
#ifndef COLLSIM_PLATFORM_IMPORT_SLURM_WIRING_H
#define COLLSIM_PLATFORM_IMPORT_SLURM_WIRING_H

#include "platform/import/slurm_conf.h"
#include "platform/import/wiring.h"

/* `rate` is that of most hosts' cables. */
wiring *slurm_wiring(const slurm_conf *conf, double rate, GPtrArray *remarks, GError **error);

#endif
