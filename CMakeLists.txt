cmake_minimum_required(VERSION 3.25)
project(navbake VERSION 0.1.0 DESCRIPTION "An offline navigation-graph baker" LANGUAGES C CXX)

option(NAVBAKE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NAVBAKE_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

add_subdirectory(bake)
add_subdirectory(formats)
add_subdirectory(plugins)

include(cmake/Install.cmake)
