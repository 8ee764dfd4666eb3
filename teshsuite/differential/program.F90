! A whole program in one binding, with its own start and end, MPI_IN_PLACE and an array section.
program whole
#include "binding.inc"
  integer :: e, rank, ranks, level, i, table(2, 50)
  double precision :: x(3)
#ifdef USE_MPI_F08
  call MPI_Init()
  call MPI_Barrier(MPI_COMM_WORLD)
#else
  call MPI_Init_thread(MPI_THREAD_FUNNELED, level, e)
  call MPI_Barrier(MPI_COMM_WORLD, e)
#endif
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, e)
  x = rank + 1
  call MPI_Allreduce(MPI_IN_PLACE, x, 3, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, e)
  if (e /= MPI_SUCCESS .or. any(x /= ranks * (ranks + 1) / 2)) stop 1
  table = -1
  if (rank == 1) table(2, :) = [(i, i = 1, 50)]
  call MPI_Bcast(table(2, :), 50, MPI_INTEGER, 1, MPI_COMM_WORLD, e)
  if (any(table(1, :) /= -1) .or. any(table(2, :) /= [(i, i = 1, 50)])) stop 2
  call MPI_Finalize(e)
end program
