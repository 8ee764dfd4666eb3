set(packaged_mpis ${COLL_MPIS})
list(REMOVE_ITEM packaged_mpis mpi)
add_test(NAME install/deb COMMAND ${CMAKE_CURRENT_LIST_DIR}/installed ${PROJECT_BINARY_DIR} ${packaged_mpis})
add_test(NAME install/home COMMAND ${CMAKE_CURRENT_LIST_DIR}/home ${PROJECT_BINARY_DIR} ${packaged_mpis})

# The tests compile these as users do. This only lets the linter see them.
add_library(install_user OBJECT install/user.c install/unaware.c)
target_link_libraries(install_user PRIVATE coll_smpi)
