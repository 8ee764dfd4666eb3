smpi_program(probe probe test ${PROJECT_SOURCE_DIR}/tools/bench/probe.c)
foreach(name IN ITEMS properties verdicts interrupt search)
  add_test(NAME study/${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${name}.py ${PROJECT_BINARY_DIR})
endforeach()
add_test(NAME study/crosscheck COMMAND ${PROJECT_SOURCE_DIR}/tools/bench/crosscheck --collsim $<TARGET_FILE:collsim>
         --collectives allreduce,bcast --kinds fattree,torus --ranks 16 --sizes 2)
