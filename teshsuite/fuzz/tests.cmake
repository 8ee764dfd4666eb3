# The fuzz targets run through `run`, which needs clang. Compiling them here keeps them in step with the parsers.
file(GLOB fuzz_targets CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
add_library(fuzz_targets OBJECT ${fuzz_targets})
target_compile_definitions(fuzz_targets PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PRIVATE collsim_core)
