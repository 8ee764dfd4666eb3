# The libraries that users link. They show only their interface, so libcoll's own names never meet a program's.
add_library(coll_headers INTERFACE)
set_target_properties(coll_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(coll_headers INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS coll_headers EXPORT coll)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/coll/include/coll TYPE INCLUDE)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})

function(export_only target symbols)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "{ global: ${symbols}; local: *; };\n")
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
endfunction()

# `objects` is a list of object libraries, and `symbols` a list of patterns.
function(public_library library mpi objects symbols description)
  list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE files)
  list(TRANSFORM symbols PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)
  set(stem ${PROJECT_BINARY_DIR}/lib/lib${library})
  add_custom_command(OUTPUT ${stem}.o DEPENDS ${objects} ${files} COMMAND_EXPAND_LISTS VERBATIM
                     COMMAND ${CMAKE_LINKER} -r -o ${stem}.o ${files}
                     COMMAND ${CMAKE_OBJCOPY} --wildcard ${kept} ${stem}.o)
  set(pc_requires ${${mpi}_MODULE})
  if(mpi STREQUAL smpi)
    # Simulated ranks would share a shared library's variables, and SMPI's weak declarations of MPI's functions pull
    # nothing from an archive. So -l finds a linker script that names the object.
    file(CONFIGURE OUTPUT ${stem}.so CONTENT "INPUT(lib${library}.o -ljansson -lm)\n")
    add_custom_target(${library}-static ALL DEPENDS ${stem}.o)
    install(FILES ${stem}.o ${stem}.so TYPE LIB)
  else()
    add_custom_command(OUTPUT ${stem}.a DEPENDS ${stem}.o COMMAND ${CMAKE_AR} rcs ${stem}.a ${stem}.o VERBATIM)
    add_custom_target(${library}-static ALL DEPENDS ${stem}.a)
    install(FILES ${stem}.a TYPE LIB)
    add_library(${library} SHARED ${files})
    target_link_libraries(${library} PRIVATE ${mpi} PkgConfig::JANSSON m PUBLIC coll_headers)
    set_target_properties(${library} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                                INSTALL_RPATH_USE_LINK_PATH ON)
    export_only(${library} "${symbols}")
    install(TARGETS ${library} EXPORT coll)
    # The loader searches no prefix such as ~/.local. The linker would leave the drop-in out of a program whose MPI
    # calls all lie in other libraries.
    set(pc_link_options "-Wl,-rpath,\${libdir}")
    if(library MATCHES pmpi)
      string(APPEND pc_link_options ",--no-as-needed")
    endif()
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/coll.pc.in ${library}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(install_cmake_package installed_mpis)
  include(CMakePackageConfigHelpers)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/collConfig.cmake.in collConfig.cmake @ONLY)
  write_basic_package_version_file(collConfigVersion.cmake COMPATIBILITY SameMinorVersion)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/coll)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/collConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/collConfigVersion.cmake
          DESTINATION ${folder})
  install(EXPORT coll NAMESPACE coll:: FILE collTargets.cmake DESTINATION ${folder})
endfunction()
