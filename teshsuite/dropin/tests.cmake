foreach(mpi IN ITEMS smpi ${COLL_MPIS})
  mpi_program(${mpi} unchanged_${mpi} unchanged test/${mpi} dropin/unchanged.c)
  target_link_libraries(unchanged_${mpi} PRIVATE cases_${mpi})
endforeach()
