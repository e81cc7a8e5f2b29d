# Programs that use the runtime as a game does. scripts/try-engine also builds this folder as a project of its own, with
# other compilers and with a runtime that reads only packs.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  set(NAVBAKE_PACKS_ONLY ON)
  set(NAVBAKE_WARNINGS_AS_ERRORS ON)
  add_subdirectory(../../.. navbake)
endif()

add_executable(c_test c_test.c)
set_target_properties(c_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_test PRIVATE navbake::c $<$<PLATFORM_ID:Linux>:m>)

add_executable(game_test game_test.cpp)
target_link_libraries(game_test PRIVATE navbake::runtime)

foreach(program IN ITEMS c_test game_test)
  navbake_set_options(${program})
  target_include_directories(${program} PRIVATE ../../..)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests UNITY_BUILD OFF)
endforeach()

if(WIN32)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
  set(platform ../../platform)
  add_executable(platform_test ${platform}/atomic_file_test.cpp ${platform}/atomic_file.cpp ${platform}/windows/system_files.cpp)
  target_link_libraries(platform_test PRIVATE navbake::model GTest::gtest_main)
  set_target_properties(platform_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
endif()
