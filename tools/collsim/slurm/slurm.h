/* Completes a study as Slurm job arrays: submits, waits, and submits again what is missing. */
#ifndef COLLSIM_SLURM_SLURM_H
#define COLLSIM_SLURM_SLURM_H

#include "slurm/options.h"
#include "store/store.h"

bool slurm_complete(store *st, const slurm_options *options, GError **error);

#endif
