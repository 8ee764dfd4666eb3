/* The two kinds of driver. The trial outlives each. */
#ifndef COLLSIM_MEASURE_DRIVERS_H
#define COLLSIM_MEASURE_DRIVERS_H

#include "measure/driver.h"

/* The one that suits the trial. */
driver *driver_new(const trial *t, const driver_setup *setup);

/* Any collective that MPI has, from its descriptor alone. */
driver *mpi_driver_new(const trial *t, const driver_setup *setup);

/* coll_aggregate, whose root learns the sizes and gets a buffer that libcoll allocates. */
driver *blob_driver_new(const trial *t, const driver_setup *setup);

#endif
