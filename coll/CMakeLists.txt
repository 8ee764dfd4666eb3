file(GLOB_RECURSE COLL_SOURCES CONFIGURE_DEPENDS base/*.c topology/*.c schedule/*.c runtime/*.c patterns/*.c
     collectives/*.c estimate/*.c rules/*.c)
set(COLL_SOURCES ${COLL_SOURCES} PARENT_SCOPE)

# Schedules, and what they are made of, never see mpi.h. They are compiled once for all MPI libraries.
set(pure ${COLL_SOURCES})
list(FILTER pure INCLUDE REGEX "/coll/(base|topology|schedule|patterns|estimate|rules)/")
list(FILTER pure EXCLUDE REGEX "/coll/patterns/direct/")
set(bound ${COLL_SOURCES})
list(REMOVE_ITEM bound ${pure})
add_library(coll_pure OBJECT ${pure})
target_include_directories(coll_pure PRIVATE .)
target_link_libraries(coll_pure PRIVATE PkgConfig::JANSSON)

file(GLOB_RECURSE layer CONFIGURE_DEPENDS pmpi/*.c)
include(CheckCSourceCompiles)
include(${PROJECT_SOURCE_DIR}/cmake/Libraries.cmake)
set(mpis ${COLL_MPIS})
if(COLLSIM_SIMULATOR)
  list(PREPEND mpis smpi)
endif()
foreach(mpi IN LISTS mpis)
  add_library(coll_bound_${mpi} OBJECT ${bound})
  add_library(coll_layer_${mpi} OBJECT ${layer})
  foreach(part IN ITEMS bound layer)
    target_include_directories(coll_${part}_${mpi} PRIVATE . include)
    target_link_libraries(coll_${part}_${mpi} PRIVATE ${mpi} PkgConfig::JANSSON)
  endforeach()
  if(NOT mpi STREQUAL smpi)
    set(CMAKE_REQUIRED_INCLUDES ${${mpi}_INCLUDE_DIRS} ${MPI_C_INCLUDE_DIRS})
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles("#include <mpi.h>\n_Static_assert(sizeof(MPI_Fint) > sizeof(int), \"\");\nint main(void) {}"
                            ${mpi}_HAS_WIDE_FORTRAN_INTEGERS)
    if(${mpi}_HAS_WIDE_FORTRAN_INTEGERS)
      target_compile_definitions(coll_layer_${mpi} PRIVATE COLL_WIDE_FORTRAN_INTEGERS)
    endif()
  endif()
  public_library(coll-${mpi} ${mpi} "coll_pure;coll_bound_${mpi}" "coll_*" "Collective algorithms that fit the machine")
  public_library(coll-pmpi-${mpi} ${mpi} "coll_pure;coll_bound_${mpi};coll_layer_${mpi}" "MPI_*;mpi_*"
                 "Replaces MPI's collectives as COLL_RULES says")

  # This one has every symbol, for the command and the tests. It is not installed.
  add_library(coll_${mpi} STATIC $<TARGET_OBJECTS:coll_bound_${mpi}> $<TARGET_OBJECTS:coll_pure>)
  target_include_directories(coll_${mpi} PUBLIC . include)
  target_link_libraries(coll_${mpi} PUBLIC ${mpi} PkgConfig::JANSSON m)
  set_target_properties(coll_${mpi} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
install_cmake_package("${mpis}")

# An executable for one MPI library. smpirun loads a program as a shared object.
function(mpi_program mpi target file folder)
  if(mpi STREQUAL smpi)
    add_library(${target} MODULE ${ARGN})
  else()
    add_executable(${target} ${ARGN})
  endif()
  target_link_libraries(${target} PRIVATE ${mpi})
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
endfunction()

function(smpi_program target file folder)
  mpi_program(smpi ${target} ${file} ${folder} ${ARGN})
  target_link_libraries(${target} PRIVATE coll_smpi)
endfunction()

if(COLLSIM_SIMULATOR)
  # The layer that `collsim exec --rules` gives each process a copy of. It finds libcoll in the command, so that all
  # ranks run one copy of that code, as warm in the cache as a real rank's would be.
  add_library(dropin MODULE $<TARGET_OBJECTS:coll_layer_smpi>)
  target_link_libraries(dropin PRIVATE smpi PkgConfig::JANSSON m)
  set_target_properties(dropin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/collsim)
  export_only(dropin "MPI_*")
  # Each copy's pages are cold. These spare a call two: the stubs', and that of the addresses apart from the variables.
  target_compile_options(coll_layer_smpi PRIVATE -fno-plt)
  target_link_options(dropin PRIVATE LINKER:-z,norelro)

  file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
  list(FILTER programs EXCLUDE REGEX "/(program|blocks)\\.c$")
  add_library(program_harness OBJECT programs/program.c programs/blocks.c)
  target_link_libraries(program_harness PRIVATE coll_smpi)
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    smpi_program(${name}_smpi ${name} coll/programs ${source} $<TARGET_OBJECTS:program_harness>)
  endforeach()
endif()
