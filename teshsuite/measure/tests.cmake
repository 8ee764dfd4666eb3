# MPICH does not yield when it has too few cores, so it gets two ranks.
foreach(mpi IN LISTS COLL_MPIS)
  mpi_program(${mpi} drivers_${mpi} drivers test/${mpi} measure/drivers.c)
  target_link_libraries(drivers_${mpi} PRIVATE measure_${mpi})
  add_test(NAME measure/${mpi} COMMAND ${PROJECT_SOURCE_DIR}/tools/mpirun ${mpi} $<IF:$<STREQUAL:${mpi},mpich>,2,5>
                                       $<TARGET_FILE:drivers_${mpi}>)
  set_tests_properties(measure/${mpi} PROPERTIES PROCESSORS 2 TIMEOUT 300)
endforeach()
