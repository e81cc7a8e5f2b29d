# The rules for cmake --install: the runtime library, the baker if it is built, and the package that finds them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/navbake)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/navbake)

install(FILES formats/graph/graph.xsd DESTINATION ${CMAKE_INSTALL_DATADIR}/navbake)
install(FILES LICENSE.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY LICENSES DESTINATION ${CMAKE_INSTALL_DOCDIR})

foreach(module IN LISTS navbake_runtime_modules)
  set_target_properties(navbake_${module} PROPERTIES EXPORT_NAME ${module})
  install(TARGETS navbake_${module} EXPORT navbakeRuntime INCLUDES DESTINATION ${header_folder})
endforeach()
foreach(header IN LISTS navbake_runtime_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${header_folder}/${folder})
endforeach()
install(EXPORT navbakeRuntime NAMESPACE navbake:: DESTINATION ${package_folder})

configure_file(scripts/cmake/navbakeConfig.cmake.in package/navbakeConfig.cmake @ONLY)
# The baker also serves a game that is built for another processor, so the config checks that for the runtime alone.
write_basic_package_version_file(package/navbakeConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES scripts/cmake/AddLevel.cmake
  ${PROJECT_BINARY_DIR}/package/navbakeConfig.cmake ${PROJECT_BINARY_DIR}/package/navbakeConfigVersion.cmake
  DESTINATION ${package_folder})

if(NAVBAKE_BAKER)
  install(TARGETS bake navbake_plugin EXPORT navbakeBaker FILE_SET HEADERS DESTINATION ${header_folder})
  install(EXPORT navbakeBaker NAMESPACE navbake:: DESTINATION ${package_folder})
  add_subdirectory(scripts/packaging)
endif()
