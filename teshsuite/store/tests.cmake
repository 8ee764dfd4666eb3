# SUBJECT/NAME.py is a unittest program on store/harness.py. It exits with 77 where it cannot run.
function(study_test name)
  add_test(NAME ${name} COMMAND python3 -B ${PROJECT_SOURCE_DIR}/teshsuite/${name}.py)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "COLLSIM=$<TARGET_FILE:collsim>;PYTHONPATH=${PROJECT_SOURCE_DIR}/teshsuite/store")
endfunction()

foreach(name store/reuse store/resume slurm/arrays report/page report/traces)
  study_test(${name})
endforeach()
