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
# These start from what network/MPI measured. They judge no time, but their ranks spin, so they run alone.
foreach(mpi IN LISTS COLL_MPIS)
  if(network_of_${mpi})
    tune_test(${mpi} real ${mpi} ${network_of_${mpi}} ${PROJECT_BINARY_DIR}/test/${mpi}-network.xml)
    set_tests_properties(tune/${mpi} PROPERTIES RUN_SERIAL ON LABELS alone FIXTURES_REQUIRED ${mpi}_network)
  endif()
endforeach()
if(COLL_MPIS)
  tune_test(srun srun ${COLL_MPIS})
endif()
