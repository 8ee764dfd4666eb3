foreach(mpi IN ITEMS smpi ${COLL_MPIS})
  mpi_program(${mpi} timed_calls_${mpi} timed-calls test/${mpi} ${PROJECT_SOURCE_DIR}/tools/bench/timed_calls.c)
endforeach()
# smpicc does the same, so that clocks and sleeps are simulated.
target_compile_options(timed_calls_smpi PRIVATE "SHELL:-include smpi/smpi_helpers.h")

function(tune_test name script)
  set(tests ${PROJECT_SOURCE_DIR}/teshsuite)
  add_test(NAME tune/${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${script}.py ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(tune/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 400 ENVIRONMENT
    "COLLSIM=$<TARGET_FILE:collsim>;PYTHONPATH=${tests}/network:${tests}/slurm:${tests}/store")
endfunction()

tune_test(simulated simulated)
# On a real network, other work would look like contention.
if(openmpi IN_LIST COLL_MPIS)
  tune_test(openmpi real openmpi small)
  set_tests_properties(tune/openmpi PROPERTIES RUN_SERIAL ON)
endif()
if(mpich IN_LIST COLL_MPIS)
  tune_test(mpich real mpich pair)
  set_tests_properties(tune/mpich PROPERTIES RUN_SERIAL ON)
endif()
if(COLL_MPIS)
  tune_test(srun srun ${COLL_MPIS})
endif()
