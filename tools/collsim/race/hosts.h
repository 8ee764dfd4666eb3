/* Asks a job where its ranks are. It takes one short launch, and also shows whether the launcher is of the MPI. */
#ifndef COLLSIM_RACE_HOSTS_H
#define COLLSIM_RACE_HOSTS_H

#include "launch/launcher.h"

/* Each rank's host, as MPI names it. */
GStrv race_job_hosts(const launcher *how, GError **error);

#endif
