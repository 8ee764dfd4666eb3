# SUBJECT/NAME.py is a unittest program on store/harness.py. It exits with 77 where it cannot run.
function(study_test name)
  add_test(NAME ${name} COMMAND python3 -B ${PROJECT_SOURCE_DIR}/teshsuite/${name}.py)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "COLLSIM=$<TARGET_FILE:collsim>;PYTHONPATH=${PROJECT_SOURCE_DIR}/teshsuite/store")
endfunction()

foreach(name page layout advice reasons several traces words decimals)
  study_test(report/${name})
endforeach()

foreach(name exec/libraries study/arrival study/vary tune/skew store/reuse store/resume slurm/arrays)
  study_test(${name})
endforeach()

add_library(no_links MODULE ${CMAKE_CURRENT_LIST_DIR}/no_links.c)
set_property(TEST store/reuse APPEND PROPERTY ENVIRONMENT NO_LINKS=$<TARGET_FILE:no_links>)
