/* Charges ranks for the arithmetic of reductions. */
#ifndef COLLSIM_SIMGRID_OPERATORS_H
#define COLLSIM_SIMGRID_OPERATORS_H

#include <mpi.h>
#include <stdint.h>

int64_t bytes_of_elements(int count, MPI_Datatype type);

/* For each message that a rank has received in an algorithm that never calls the operator. */
void operators_charge_own_arithmetic(int tag, int64_t bytes);

#endif
