foreach(name IN ITEMS complete shortcuts)
  add_test(NAME collectives/${name} COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/${name}.py ${PROJECT_BINARY_DIR})
endforeach()
