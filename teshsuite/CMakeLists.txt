pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(TESH tesh REQUIRED)

# The tesh files and the unit tests have the label `quick`, and together must stay under 30 s on two cores.

# Every SUBJECT/NAME.tesh is a test. It runs in its own folder, with the variables below.
# --ignore-jenkins raises the limit for one command from 10 s to 100 s, for busy machines.
file(GLOB tesh_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.tesh)
foreach(file IN LISTS tesh_files)
  cmake_path(GET file PARENT_PATH subject)
  cmake_path(GET file STEM name)
  add_test(NAME ${subject}/${name}
           COMMAND ${TESH} --ignore-jenkins --cd ${CMAKE_CURRENT_SOURCE_DIR}/${subject} --setenv collsim=$<TARGET_FILE:collsim>
                   --setenv builddir=${PROJECT_BINARY_DIR} --setenv srcdir=${PROJECT_SOURCE_DIR}
                   --setenv launch=${SMPIRUN} ${name}.tesh)
  set_tests_properties(${subject}/${name} PROPERTIES LABELS quick)
endforeach()

set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)

# A cmocka program, under ASan and UBSan.
function(unit_test name)
  add_executable(test_${name} ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  target_compile_options(test_${name} PRIVATE ${SANITIZERS})
  target_link_options(test_${name} PRIVATE ${SANITIZERS})
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE PkgConfig::CMOCKA)
  add_test(NAME unit/${name} COMMAND test_${name})
  set_tests_properties(unit/${name} PROPERTIES LABELS quick)
endfunction()

# Each unit/command/NAME.c tests a part of the command.
file(GLOB command_tests CONFIGURE_DEPENDS unit/command/*.c)
foreach(file IN LISTS command_tests)
  cmake_path(GET file STEM name)
  unit_test(${name} ${file})
  target_link_libraries(test_${name} PRIVATE collsim_core)
endforeach()

# A subject with programs or scripts of its own declares them in its tests.cmake.
file(GLOB subjects CONFIGURE_DEPENDS */tests.cmake)
foreach(file IN LISTS subjects)
  include(${file})
endforeach()
