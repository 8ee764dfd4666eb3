foreach(mpi IN ITEMS smpi ${COLL_MPIS})
  mpi_program(${mpi} semantics_${mpi} semantics test/${mpi} semantics/semantics.c semantics/calls.c semantics/words.c
              unit/machines.c)
  target_include_directories(semantics_${mpi} PRIVATE unit)
  target_link_libraries(semantics_${mpi} PRIVATE coll_${mpi})
endforeach()

add_test(NAME semantics/smpi COMMAND ${CMAKE_CURRENT_LIST_DIR}/simulated ${PROJECT_BINARY_DIR} ${SMPIRUN})
# Open MPI yields when it has too few cores. MPICH does not, so its runs are short.
set(openmpi_runs 1:28 2:28 3:28 4:7 5:7 7:7 9:4)
set(mpich_runs 1:28 2:14 3:1)
foreach(mpi IN LISTS COLL_MPIS)
  mpi_program(${mpi} uneven_semantics_${mpi} uneven_semantics test/${mpi} gatherv/semantics.c)
  target_link_libraries(uneven_semantics_${mpi} PRIVATE coll_${mpi})
  foreach(run IN LISTS ${mpi}_runs)
    string(REPLACE : ";" run ${run})
    list(POP_FRONT run ranks cases)
    foreach(program IN ITEMS semantics uneven_semantics)
      add_test(NAME ${program}/${mpi}-${ranks}
               COMMAND ${PROJECT_SOURCE_DIR}/tools/mpirun ${mpi} ${ranks} $<TARGET_FILE:${program}_${mpi}> ${cases})
      set_tests_properties(${program}/${mpi}-${ranks} PROPERTIES PASS_REGULAR_EXPRESSION "ranks: 0 (faults|failures)"
                                                                 PROCESSORS 2 TIMEOUT 300)
    endforeach()
  endforeach()
endforeach()
