# The SMPI program, as a library: the command forks and starts it with smpi_main, with no exec and no files between.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.70)

file(GLOB sources CONFIGURE_DEPENDS *.c ../simgrid/*.c ../simgrid/*.cpp)
add_library(collsim_runner SHARED ${sources})
set_target_properties(collsim_runner PROPERTIES OUTPUT_NAME collsim-runner
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/collsim)
target_include_directories(collsim_runner PUBLIC ..)
target_link_libraries(collsim_runner PUBLIC PkgConfig::GLIB coll_smpi PRIVATE ${CMAKE_DL_LIBS})
# The compiler would turn the memmove in our memcpy back into memcpy.
set_source_files_properties(payload.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
