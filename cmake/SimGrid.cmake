# Finds SimGrid. Code that links the target `smpi` is compiled as smpicc would compile it.
enable_language(CXX) # for tools/simgrid/bindings.cpp
set(CMAKE_CXX_STANDARD 17)
pkg_check_modules(SIMGRID REQUIRED IMPORTED_TARGET simgrid>=3.32)
find_path(SMPI_INCLUDE_DIR smpi/mpi.h HINTS ${SIMGRID_INCLUDE_DIRS} REQUIRED)
find_program(SMPIRUN smpirun REQUIRED)
find_program(SMPICC smpicc REQUIRED)

add_library(smpi INTERFACE)
target_include_directories(smpi SYSTEM INTERFACE ${SMPI_INCLUDE_DIR}/smpi)
# SMPI's malloc keeps a record of each block, which only its leak report reads.
target_compile_definitions(smpi INTERFACE SMPI_NO_OVERRIDE_MALLOC _GNU_SOURCE)
target_link_libraries(smpi INTERFACE PkgConfig::SIMGRID m)
