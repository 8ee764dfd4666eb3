if(NOT COLL_MPIS)
  return()
endif()
list(GET COLL_MPIS 0 any_mpi)
mpi_program(${any_mpi} random_rules random-rules test differential/random_rules.c unit/machines.c)
target_include_directories(random_rules PRIVATE unit)
target_link_libraries(random_rules PRIVATE coll_${any_mpi})

# Gives the objects of fortran_calls.F90, and builds program.F90, in each binding. Each library has its own compiler.
function(fortran_parts mpi compiler objects)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  foreach(binding IN ITEMS mpif_h use_mpi use_mpi_f08)
    string(TOUPPER ${binding} macro)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${mpi}-${binding}.o)
    set(program ${PROJECT_BINARY_DIR}/test/${mpi}/fortran-${binding})
    add_custom_command(OUTPUT ${object} ${program} DEPENDS ${here}/fortran_calls.F90 ${here}/program.F90 ${here}/binding.inc
                       COMMAND ${compiler} -w -D${macro} -DCALLER=call_${binding} -DSHOWER=show_${binding} -fPIC
                               -c ${here}/fortran_calls.F90 -o ${object}
                       COMMAND ${compiler} -w -D${macro} ${here}/program.F90 -o ${program} VERBATIM)
    list(APPEND all ${object})
  endforeach()
  set(${objects} ${all} PARENT_SCOPE)
endfunction()

# MPICH spins when it has too few cores, so its runs are short.
set(openmpi_differences 2:30 3:30 5:15)
set(mpich_differences 2:12)
foreach(mpi IN LISTS COLL_MPIS)
  if(NOT ${mpi}_MODULE)
    continue()
  endif()
  mpi_program(${mpi} differential_${mpi} differential test/${mpi} differential/differential.c differential/bindings.c
              differential/draw.c differential/elements.c unit/machines.c)
  target_include_directories(differential_${mpi} PRIVATE unit)
  target_link_libraries(differential_${mpi} PRIVATE coll_${mpi})
  set_target_properties(differential_${mpi} PROPERTIES ENABLE_EXPORTS ON)

  find_program(${mpi}_FORTRAN mpifort.${mpi} REQUIRED)
  fortran_parts(${mpi} ${${mpi}_FORTRAN} objects)
  set(library ${PROJECT_BINARY_DIR}/test/${mpi}/libfortran-calls.so)
  add_custom_command(OUTPUT ${library} DEPENDS ${objects} COMMAND ${${mpi}_FORTRAN} -shared ${objects} -o ${library})
  add_custom_target(fortran_calls_${mpi} DEPENDS ${library})
  add_dependencies(differential_${mpi} fortran_calls_${mpi})
  target_link_libraries(differential_${mpi} PRIVATE ${library})

  add_test(NAME differential/${mpi}-fortran COMMAND ${CMAKE_CURRENT_LIST_DIR}/fortran ${PROJECT_BINARY_DIR} ${mpi})
  foreach(run IN LISTS ${mpi}_differences)
    string(REPLACE : ";" run ${run})
    list(POP_FRONT run ranks rounds)
    add_test(NAME differential/${mpi}-${ranks}
             COMMAND ${CMAKE_CURRENT_LIST_DIR}/run ${PROJECT_BINARY_DIR} ${mpi} ${ranks} ${rounds})
    set_tests_properties(differential/${mpi}-${ranks} PROPERTIES PROCESSORS 2 TIMEOUT 300)
  endforeach()
endforeach()
