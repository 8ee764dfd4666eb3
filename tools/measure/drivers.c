#include "measure/drivers.h"

driver *driver_new(const trial *t, const driver_setup *setup)
{
    return trial_collective(t)->call_mpi ? mpi_driver_new(t, setup) : blob_driver_new(t, setup);
}
