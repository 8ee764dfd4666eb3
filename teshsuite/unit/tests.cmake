# Each coll/NAME.c tests libcoll's pure parts, compiled again with the sanitizers.
add_library(coll_sanitized STATIC ${COLL_SOURCES} unit/machines.c)
target_include_directories(coll_sanitized PUBLIC unit ${PROJECT_SOURCE_DIR}/coll ${PROJECT_SOURCE_DIR}/coll/include)
target_compile_options(coll_sanitized PRIVATE ${SANITIZERS} -O1)
target_link_libraries(coll_sanitized PUBLIC smpi PkgConfig::JANSSON)

file(GLOB coll_tests CONFIGURE_DEPENDS unit/coll/*.c)
foreach(file IN LISTS coll_tests)
  cmake_path(GET file STEM name)
  unit_test(coll_${name} ${file})
  target_link_libraries(test_coll_${name} PRIVATE coll_sanitized)
endforeach()
set_tests_properties(unit/coll_schedules PROPERTIES LABELS "")
