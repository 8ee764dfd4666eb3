/* Which of MPI's operators take which of its types. Asking MPI would raise its error on MPI_COMM_WORLD. */
#ifndef COLL_RUNTIME_OPERATORS_H
#define COLL_RUNTIME_OPERATORS_H

#include <mpi.h>
#include <stdbool.h>

/* The groups of the standard's section "Predefined Reduction Operations". */
typedef enum {
    NOT_LISTED = 0,
    C_INTEGERS = 1,
    FORTRAN_INTEGERS = 2, /* with addresses, offsets and counts */
    FLOATS = 4,
    LOGICALS = 8,
    COMPLEXES = 16,
    BYTES = 32,
    PAIRS = 64
} type_group;

type_group type_group_of(MPI_Datatype handle);

bool operator_is_users(MPI_Op op);

/* A user's operator takes any type. */
bool operator_takes(MPI_Op op, type_group group, bool *commutative);

#endif
