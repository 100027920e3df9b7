include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/trueshape)

install(DIRECTORY include/trueshape TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(TARGETS trueshape_core EXPORT trueshape-targets)
if(TRUESHAPE_NATIVE)
  install(TARGETS trueshape_static trueshape_shared EXPORT trueshape-targets)
  install(TARGETS trueshape)

  # The prefix may be given at install time, so the file finds it from its own place.
  file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH header_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
  list(JOIN codec_modules " " codec_module_names)
  configure_file(cmake/trueshape.pc.in trueshape.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/trueshape.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

install(EXPORT trueshape-targets NAMESPACE trueshape:: DESTINATION ${package_folder})
configure_file(cmake/trueshape-config.cmake.in trueshape-config.cmake @ONLY)
write_basic_package_version_file(trueshape-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/trueshape-config.cmake
              ${PROJECT_BINARY_DIR}/trueshape-config-version.cmake
        DESTINATION ${package_folder})
