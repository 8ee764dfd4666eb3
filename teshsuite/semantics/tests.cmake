foreach(mpi IN ITEMS smpi ${COLL_MPIS})
  add_library(cases_${mpi} OBJECT semantics/cases.c semantics/words.c)
  target_include_directories(cases_${mpi} PUBLIC semantics)
  target_link_libraries(cases_${mpi} PUBLIC ${mpi} m)
  mpi_program(${mpi} semantics_${mpi} semantics test/${mpi} semantics/semantics.c unit/machines.c)
  target_include_directories(semantics_${mpi} PRIVATE unit)
  target_link_libraries(semantics_${mpi} PRIVATE cases_${mpi} coll_${mpi})
endforeach()

add_test(NAME semantics/smpi COMMAND ${CMAKE_CURRENT_LIST_DIR}/simulated ${PROJECT_BINARY_DIR} ${SMPIRUN})
# Open MPI yields when it has too few cores. MPICH does not, so its runs are short.
set(openmpi_runs 1:42 2:42 3:42 4:42 5:14 6:14 7:14 8:14 9:14)
set(mpich_runs 1:42 2:14 3:7)
foreach(mpi IN LISTS COLL_MPIS)
  foreach(run IN LISTS ${mpi}_runs)
    string(REPLACE : ";" run ${run})
    list(POP_FRONT run ranks cases)
    add_test(NAME semantics/${mpi}-${ranks}
             COMMAND ${PROJECT_SOURCE_DIR}/tools/mpirun ${mpi} ${ranks} $<TARGET_FILE:semantics_${mpi}> ${cases})
    set_tests_properties(semantics/${mpi}-${ranks} PROPERTIES PASS_REGULAR_EXPRESSION "ranks: 0 faults" PROCESSORS 2
                                                              TIMEOUT 300)
  endforeach()
endforeach()
