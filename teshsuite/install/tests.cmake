set(packaged_mpis ${COLL_MPIS})
list(REMOVE_ITEM packaged_mpis mpi)
add_test(NAME install/deb COMMAND ${CMAKE_CURRENT_LIST_DIR}/installed ${PROJECT_BINARY_DIR} ${packaged_mpis})

# The test compiles it as users do. This only lets the linter see it.
add_library(install_user OBJECT install/user.c)
target_link_libraries(install_user PRIVATE coll_smpi)
