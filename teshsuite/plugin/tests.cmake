# collsim compiles the plug-ins itself. This is for the compiler's warnings and the linter.
file(GLOB plugins CONFIGURE_DEPENDS plugin/*.c ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(plugins OBJECT ${plugins})
target_compile_options(plugins PRIVATE -Wno-missing-prototypes)
target_link_libraries(plugins PRIVATE smpi)
