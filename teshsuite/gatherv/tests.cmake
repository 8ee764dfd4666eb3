smpi_program(uneven_semantics uneven_semantics test ${CMAKE_CURRENT_LIST_DIR}/semantics.c)
