# The SMPI program, as a library: the command forks and starts it with smpi_main, with no exec and no files between.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.70)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
# It holds all of libcoll, since the drop-in's layer looks for that here.
add_library(collsim_simgrid SHARED ${sources} $<TARGET_OBJECTS:coll_bound_smpi> $<TARGET_OBJECTS:coll_pure>)
set_target_properties(collsim_simgrid PROPERTIES OUTPUT_NAME collsim-simgrid
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/collsim)
target_include_directories(collsim_simgrid PUBLIC ..)
target_link_libraries(collsim_simgrid PUBLIC PkgConfig::GLIB coll_smpi PRIVATE measure_smpi)
# The compiler would turn the memmove in our memcpy back into memcpy.
set_source_files_properties(payload.c PROPERTIES COMPILE_OPTIONS -fno-builtin)

# What `collsim exec` runs in place of a job's programs. The command finds it in ../lib/collsim from its own executable.
add_library(launcher MODULE launcher/launcher.c)
set_target_properties(launcher PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/collsim)
target_include_directories(launcher PRIVATE .. ${PROJECT_SOURCE_DIR}/coll)
target_link_libraries(launcher PRIVATE smpi ${CMAKE_DL_LIBS})
install(TARGETS launcher LIBRARY DESTINATION lib/collsim)
