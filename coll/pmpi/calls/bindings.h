/* What the files of this folder share. Each has all the bindings of one MPI function, since ranks may use different
 * ones in one call.
 *
 * Open MPI's Fortran bindings all call PMPI functions, so the drop-in has its own, which convert their arguments as
 * Open MPI's do. Its mpi_f08 passes the same as mpif.h, with the compiler making array sections contiguous.
 * MPICH's bindings call the C functions, with a datatype for an array section, but for those of mpi_f08 that take no
 * buffer. */
#ifndef COLL_PMPI_CALLS_BINDINGS_H
#define COLL_PMPI_CALLS_BINDINGS_H

#include "pmpi/serve.h"

#if MPI_VERSION >= 4 && !defined(SMPI_H)
#define HAS_LARGE_COUNTS
#endif

/* A lint of macros would have these names in brackets. NOLINTBEGIN(bugprone-macro-parentheses) */
#define ALIAS(name, function) extern __typeof__(function) name __attribute__((alias(#function), visibility("default")))

#if defined(OPEN_MPI) && !defined(COLL_WIDE_FORTRAN_INTEGERS)
#define REPLACES_FORTRAN
#define REPLACES_FORTRAN_WITHOUT_BUFFERS
/* Every way in which compilers spell a Fortran name. */
#define FORTRAN_NAMES(lower, upper, function) \
    ALIAS(lower, function);                   \
    ALIAS(lower##_, function);                \
    ALIAS(lower##__, function);               \
    ALIAS(upper, function);                   \
    F08_NAMES(lower, upper, function)
#elif defined(MPICH_VERSION) && !defined(SMPI_H)
#define REPLACES_FORTRAN_WITHOUT_BUFFERS
#define FORTRAN_NAMES F08_NAMES
#endif

#define F08_NAMES(lower, upper, function) \
    ALIAS(lower##_f08, function);         \
    ALIAS(lower##_f08_, function);        \
    ALIAS(lower##_f08__, function);       \
    ALIAS(upper##_F08, function)
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef REPLACES_FORTRAN_WITHOUT_BUFFERS
/* In mpi_f08 the last argument is optional. */
static inline void fortran_return(MPI_Fint *ierror, int status)
{
    if (ierror)
        *ierror = status;
}
#endif

#ifdef REPLACES_FORTRAN
/* Fortran's MPI_IN_PLACE and MPI_BOTTOM are common blocks. The library has one spelling of each. */
extern int mpi_fortran_in_place __attribute__((weak)), mpi_fortran_in_place_ __attribute__((weak)),
    mpi_fortran_in_place__ __attribute__((weak)), MPI_FORTRAN_IN_PLACE __attribute__((weak));
extern int mpi_fortran_bottom __attribute__((weak)), mpi_fortran_bottom_ __attribute__((weak)),
    mpi_fortran_bottom__ __attribute__((weak)), MPI_FORTRAN_BOTTOM __attribute__((weak));

static inline void *c_buffer(void *data)
{
    if (!data || data == &mpi_fortran_bottom || data == &mpi_fortran_bottom_ || data == &mpi_fortran_bottom__ ||
        data == &MPI_FORTRAN_BOTTOM)
        return MPI_BOTTOM;
    bool is_in_place = data == &mpi_fortran_in_place || data == &mpi_fortran_in_place_ ||
                       data == &mpi_fortran_in_place__ || data == &MPI_FORTRAN_IN_PLACE;
    return is_in_place ? MPI_IN_PLACE : data;
}
#endif

#endif
