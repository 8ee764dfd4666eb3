! The head of a program unit, for the binding that the compiler's command line names.
#if defined(USE_MPI_F08)
  use mpi_f08
  implicit none
#define HANDLE(kind) type(kind)
#elif defined(USE_MPI)
  use mpi
  implicit none
#define HANDLE(kind) integer
#else
  implicit none
  include 'mpif.h'
#define HANDLE(kind) integer
#endif
