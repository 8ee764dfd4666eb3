# The command finds its modules in ../lib/collsim from its own executable.
add_library(launcher MODULE launcher/launcher.c)
set_target_properties(launcher PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/collsim)
target_include_directories(launcher PRIVATE ..)
target_link_libraries(launcher PRIVATE smpi ${CMAKE_DL_LIBS})
add_dependencies(collsim launcher dropin)
install(TARGETS launcher LIBRARY DESTINATION lib/collsim)
