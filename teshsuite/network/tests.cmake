file(GLOB hierarchy_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/measure/network/hierarchy/*.c)
unit_test(hierarchy ${CMAKE_CURRENT_LIST_DIR}/inference.c ${CMAKE_CURRENT_LIST_DIR}/model.c ${hierarchy_sources}
          ${PROJECT_SOURCE_DIR}/coll/base/memory.c)
target_include_directories(test_hierarchy PRIVATE ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/coll)
target_link_libraries(test_hierarchy PRIVATE m)

add_test(NAME network/simulated COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/simulated.py ${PROJECT_BINARY_DIR})

set(network_of_openmpi small)
set(network_of_mpich pair)
foreach(mpi IN LISTS COLL_MPIS)
  if(network_of_${mpi})
    add_test(NAME network/${mpi} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/real.py ${PROJECT_BINARY_DIR} ${mpi}
                                         ${CMAKE_CURRENT_LIST_DIR}/${network_of_${mpi}}.net
                                         ${PROJECT_BINARY_DIR}/test/${mpi}-network.xml)
    # Other work would look like contention.
    set_tests_properties(network/${mpi} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 200 RUN_SERIAL ON LABELS alone
                                                   FIXTURES_SETUP ${mpi}_network)
  endif()
endforeach()
