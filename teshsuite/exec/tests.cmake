# The programs are built as users build them, by smpicc. The object library only lets the linter see them.
set(folder ${PROJECT_BINARY_DIR}/test/exec)
file(MAKE_DIRECTORY ${folder})
set(programs first second trouble)
set(program_sources hello.c hello.c trouble.c)
foreach(program source IN ZIP_LISTS programs program_sources)
  add_custom_command(OUTPUT ${folder}/${program} DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${source} VERBATIM
                     COMMAND ${SMPICC} -DNAME="${program}" ${CMAKE_CURRENT_LIST_DIR}/${source} -o ${folder}/${program})
endforeach()
list(TRANSFORM programs PREPEND ${folder}/)
add_custom_target(exec_programs ALL DEPENDS ${programs})

add_library(exec_sources OBJECT ${CMAKE_CURRENT_LIST_DIR}/hello.c ${CMAKE_CURRENT_LIST_DIR}/trouble.c)
target_compile_definitions(exec_sources PRIVATE NAME="lint")
target_link_libraries(exec_sources PRIVATE smpi)
