# coll-measure, which times a network and finds its hierarchy. The search itself never sees mpi.h.
file(GLOB hierarchy_sources CONFIGURE_DEPENDS hierarchy/*.c)
add_library(measure_hierarchy STATIC ${hierarchy_sources} ${PROJECT_SOURCE_DIR}/coll/base/memory.c)
target_include_directories(measure_hierarchy PUBLIC ../.. ${PROJECT_SOURCE_DIR}/coll)
target_link_libraries(measure_hierarchy PUBLIC m)

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(mpis ${COLL_MPIS})
if(COLLSIM_SIMULATOR)
  list(APPEND mpis smpi)
endif()
foreach(mpi IN LISTS mpis)
  mpi_program(${mpi} coll-measure-${mpi} coll-measure-${mpi} bin ${sources})
  target_compile_definitions(coll-measure-${mpi} PRIVATE _GNU_SOURCE)
  target_link_libraries(coll-measure-${mpi} PRIVATE measure_hierarchy PkgConfig::JANSSON)
  set_target_properties(coll-measure-${mpi} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS coll-measure-${mpi} RUNTIME DESTINATION bin LIBRARY DESTINATION bin
          PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endforeach()
