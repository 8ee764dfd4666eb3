pkg_check_modules(COMMAND_LIBS REQUIRED IMPORTED_TARGET glib-2.0>=2.68 gio-2.0 libxml-2.0 cminpack)

file(GLOB sources CONFIGURE_DEPENDS */*.c platform/*/*.c fit/*/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(collsim_core STATIC ${sources})
target_include_directories(collsim_core PUBLIC . ..)
target_compile_definitions(collsim_core PUBLIC _GNU_SOURCE COLLSIM_VERSION="${PROJECT_VERSION}")
set_property(SOURCE support/drop_in.c PROPERTY COMPILE_DEFINITIONS COLLSIM_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
set_property(SOURCE plugin/compile.c PROPERTY COMPILE_DEFINITIONS COLL_MPICC="${COLL_MPICC}")
target_link_libraries(collsim_core PUBLIC PkgConfig::COMMAND_LIBS collsim_simgrid PRIVATE race_files)

# Each cli/command_NAME.c defines one subcommand.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli cli/command_*.c)
list(TRANSFORM commands REPLACE "(.*)\\.c" "COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT commands.def CONTENT "${commands}")

add_executable(collsim cli/main.c)
target_include_directories(collsim PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(collsim PRIVATE collsim_core)
add_dependencies(collsim launcher dropin)
