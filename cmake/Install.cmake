# The command, its data and documents, and the Debian package. cmake/Libraries.cmake installs libcoll.
if(COLLSIM_SIMULATOR)
  # The command finds its modules in ../lib/collsim from its own executable.
  set_target_properties(collsim PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/collsim" INSTALL_RPATH_USE_LINK_PATH ON)
  set_target_properties(collsim_simgrid PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS collsim RUNTIME DESTINATION bin)
  install(TARGETS collsim_simgrid dropin LIBRARY DESTINATION lib/collsim)

  add_custom_command(OUTPUT collsim.1 collsim.bash DEPENDS collsim cmake/describe-command VERBATIM
                     COMMAND ${PROJECT_SOURCE_DIR}/cmake/describe-command $<TARGET_FILE:collsim> collsim.1 collsim.bash)
  add_custom_target(descriptions ALL DEPENDS collsim.1 collsim.bash)
  install(FILES ${PROJECT_BINARY_DIR}/collsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/collsim.bash RENAME collsim
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  file(GLOB data CONFIGURE_DEPENDS platforms hostfiles examples)
  install(DIRECTORY ${data} DESTINATION ${CMAKE_INSTALL_DATADIR}/collsim USE_SOURCE_PERMISSIONS)
endif()
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The collsim developers" CACHE STRING "The Debian package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(COLLSIM_SIMULATOR)
  # For smpicc, and for the program that SMPI starts in.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libsimgrid-dev)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libjansson-dev, pkgconf")
include(CPack)
