add_library(race_plugins OBJECT race/crashes.c)
target_compile_options(race_plugins PRIVATE -Wno-missing-prototypes)
target_link_libraries(race_plugins PRIVATE smpi)

# The first two need no real MPI: their jobs are simulated.
set(race_tests launchers studies)
if(openmpi IN_LIST COLL_MPIS)
  list(APPEND race_tests openmpi)
endif()
if(mpich IN_LIST COLL_MPIS)
  list(APPEND race_tests mpich)
endif()
foreach(name IN LISTS race_tests)
  add_test(NAME race/${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${name}.py)
  set_tests_properties(race/${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "COLLSIM=$<TARGET_FILE:collsim>;PYTHONPATH=${PROJECT_SOURCE_DIR}/teshsuite/store")
endforeach()
