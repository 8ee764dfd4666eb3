! The Fortran half of bindings.c. It is compiled once for each binding, with names of its own for CALLER and SHOWER.
subroutine SHOWER()
#include "binding.inc"
  call note_constants(MPI_IN_PLACE, MPI_BOTTOM)
end subroutine

subroutine CALLER(which, s, scount, scounts, sdispls, stype, r, rcount, rcounts, rdispls, rtype, op, root, comm, e)
#include "binding.inc"
  integer :: which, s(1), scount, scounts(16), sdispls(16), r(1), rcount, rcounts(16), rdispls(16), root, e
  HANDLE(MPI_Datatype) :: stype, rtype
  HANDLE(MPI_Op) :: op
  HANDLE(MPI_Comm) :: comm
  select case (which)
  case (0); call MPI_Barrier(comm, e)
  case (1); call MPI_Bcast(r, rcount, rtype, root, comm, e)
  case (2); call MPI_Reduce(s, r, rcount, rtype, op, root, comm, e)
  case (3); call MPI_Allreduce(s, r, rcount, rtype, op, comm, e)
  case (4); call MPI_Scan(s, r, rcount, rtype, op, comm, e)
  case (5); call MPI_Exscan(s, r, rcount, rtype, op, comm, e)
  case (6); call MPI_Reduce_scatter_block(s, r, rcount, rtype, op, comm, e)
  case (7); call MPI_Reduce_scatter(s, r, rcounts, rtype, op, comm, e)
  case (8); call MPI_Gather(s, scount, stype, r, rcount, rtype, root, comm, e)
  case (9); call MPI_Gatherv(s, scount, stype, r, rcounts, rdispls, rtype, root, comm, e)
  case (10); call MPI_Scatter(s, scount, stype, r, rcount, rtype, root, comm, e)
  case (11); call MPI_Scatterv(s, scounts, sdispls, stype, r, rcount, rtype, root, comm, e)
  case (12); call MPI_Allgather(s, scount, stype, r, rcount, rtype, comm, e)
  case (13); call MPI_Allgatherv(s, scount, stype, r, rcounts, rdispls, rtype, comm, e)
  case (14); call MPI_Alltoall(s, scount, stype, r, rcount, rtype, comm, e)
  case (15); call MPI_Alltoallv(s, scounts, sdispls, stype, r, rcounts, rdispls, rtype, comm, e)
  end select
end subroutine
