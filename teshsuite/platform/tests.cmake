foreach(name import_slurm import_infiniband)
  add_test(NAME platform/${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${name}.py)
  set(environment COLLSIM=$<TARGET_FILE:collsim> PYTHONPATH=${PROJECT_SOURCE_DIR}/teshsuite/store SMPIRUN=${SMPIRUN}
                  HELLO=${PROJECT_BINARY_DIR}/test/exec/first)
  set_tests_properties(platform/${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
