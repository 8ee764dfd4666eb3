smpi_program(traffic traffic test ${CMAKE_CURRENT_LIST_DIR}/traffic.c)
foreach(name IN ITEMS prices solver limits versions self_check)
  add_test(NAME model/${name} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${name}.py ${PROJECT_BINARY_DIR})
endforeach()
