file(GLOB COLL_SOURCES CONFIGURE_DEPENDS core/*.c allreduce/*.c gather/*.c gatherv/*.c aggregate/*.c)
set(COLL_SOURCES ${COLL_SOURCES} PARENT_SCOPE)

if(COLLSIM_SIMULATOR)
  add_library(coll_smpi STATIC ${COLL_SOURCES})
  target_include_directories(coll_smpi PUBLIC . include)
  target_link_libraries(coll_smpi PUBLIC smpi PkgConfig::JANSSON)

  # smpirun loads a program as a shared object.
  function(smpi_program target file folder)
    add_library(${target} MODULE ${ARGN})
    target_link_libraries(${target} PRIVATE coll_smpi)
    set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  endfunction()

  file(GLOB programs CONFIGURE_DEPENDS programs/*.c)
  list(FILTER programs EXCLUDE REGEX "/program\\.c$")
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    smpi_program(${name}_smpi ${name} coll/programs ${source} programs/program.c)
  endforeach()
endif()
