foreach(name outputs)
  add_test(NAME files/${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${name}.py)
  set_tests_properties(files/${name} PROPERTIES ENVIRONMENT
                       "COLLSIM=$<TARGET_FILE:collsim>;PYTHONPATH=${PROJECT_SOURCE_DIR}/teshsuite/store")
endforeach()
