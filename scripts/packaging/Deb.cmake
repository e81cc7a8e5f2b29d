# The settings with which cpack makes a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT navbake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program does not link what it loads on demand. Debian names the package of libzip.so.4 libzip4, and so on.
get_property(on_demand GLOBAL PROPERTY NAVBAKE_LOADED_ON_DEMAND)
list(TRANSFORM on_demand REPLACE "\\.so\\." "")
list(JOIN on_demand ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libtinyxml2-dev")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The program bake turns a game's level into a graph that an agent can walk.
The package also holds the runtime library that finds paths on such a graph,
the headers for plugins, and a CMake package for both.")
include(CPack)
