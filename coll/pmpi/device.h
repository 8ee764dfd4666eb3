/* Whether a buffer may lie in a GPU's memory, which only the MPI library can read. */
#ifndef COLL_PMPI_DEVICE_H
#define COLL_PMPI_DEVICE_H

#include <stdbool.h>

/* How many of CUDA's, ROCm's and Level Zero's libraries the process has loaded. */
int device_runtimes_loaded(void);

/* Whether the MPI library says that it takes such memory, or the host has a GPU's driver. After MPI_Init. */
bool device_memory_is_possible(void);

/* The second tells whether a runtime has been loaded since the first. It is quick. */
void device_watch_runtimes(void);
bool device_runtime_has_appeared(void);

#endif
