function(navbake_set_options target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    COMPILE_WARNING_AS_ERROR ${NAVBAKE_WARNINGS_AS_ERRORS} UNITY_BUILD ${NAVBAKE_UNITY} UNITY_BUILD_MODE GROUP)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-adds would make results differ between processors.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # libstdc++ 12 calls its own deprecated functions, and the viewer's page is one long string.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations -Wno-overlength-strings)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns wrongly about adding strings (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Adds the sources of each folder to a target: its tests if `which` is INCLUDE, or else the others. Most of a file's time
# goes on the standard headers and their templates, so a folder's files are compiled together, and their private names
# must differ.
function(navbake_add_folders target which)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources ${which} REGEX "_test\\.cpp$")
    target_sources(${target} PRIVATE ${sources})
    set(count 0)
    foreach(source IN LISTS sources)
      math(EXPR batch "${count} / 16")
      math(EXPR count "${count} + 1")
      string(MAKE_C_IDENTIFIER ${folder}_${batch} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()

# navbake_module(NAME [COLD] FOLDERS ... [SOURCES others...] [USES modules...] [LIBRARIES third-party...]) makes navbake::NAME.
# A COLD module takes no noticeable part of a run's time, so it is not worth the time to optimise fully.
function(navbake_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "COLD" "" "FOLDERS;SOURCES;USES;LIBRARIES")
  add_library(navbake_${name} STATIC ${module_SOURCES})
  set_source_files_properties(${module_SOURCES} PROPERTIES UNITY_GROUP others)
  navbake_add_folders(navbake_${name} EXCLUDE ${module_FOLDERS})
  add_library(navbake::${name} ALIAS navbake_${name})
  navbake_set_options(navbake_${name})
  if(module_COLD AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(navbake_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  list(TRANSFORM module_USES PREPEND navbake::)
  target_link_libraries(navbake_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
endfunction()

# navbake_test(NAME FOLDERS ... USES modules... [LIBRARIES third-party...]) makes NAME_test.
function(navbake_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "FOLDERS;USES;LIBRARIES")
  add_executable(${name}_test)
  navbake_add_folders(${name}_test INCLUDE ${test_FOLDERS})
  navbake_set_options(${name}_test)
  list(TRANSFORM test_USES PREPEND navbake::)
  target_link_libraries(${name}_test PRIVATE ${test_USES} ${test_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE NAVBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_test PRIVATE -O0)  # tests take longer to optimise than to run
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()
