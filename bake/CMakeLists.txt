# On its own, because CGAL makes whatever uses it compile with -frounding-math.
navbake_module(triangulate USES model LIBRARIES CGAL::CGAL FOLDERS geometry/cgal)

navbake_module(base USES model platform triangulate LIBRARIES PkgConfig::Clipper TBB::tbb FOLDERS geometry SOURCES
  core/bytes.cpp core/digest.cpp core/glob.cpp core/parallel.cpp core/pattern.cpp)
target_include_directories(navbake_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

navbake_module(stages USES base LIBRARIES embree FOLDERS collision surface surface/detail zones links)

navbake_module(pipeline USES stages FOLDERS pipeline pipeline/mend pipeline/sectors pipeline/stores)
target_include_directories(navbake_pipeline SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

navbake_module(tools USES pipeline runtime LIBRARIES ${DETOUR_LIBRARY} FOLDERS tools/compare tools/export tools/simulate tools/verify)
target_include_directories(navbake_tools SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})

set_source_files_properties(${navbake_viewer_source} PROPERTIES GENERATED ON)
navbake_module(cli COLD USES formats plugins tools LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
  FOLDERS cli cli/config tools/compare/report tools/explain tools/export/engines tools/viewer SOURCES ${navbake_viewer_source})
target_compile_definitions(navbake_cli PRIVATE NAVBAKE_VERSION="${PROJECT_VERSION}")
add_dependencies(navbake_cli navbake_viewer)

add_executable(bake main.cpp ${navbake_program_resources})
# So that whatever `cmake --install` needs is there.
add_dependencies(bake navbake_c)
navbake_set_options(bake)
target_link_libraries(bake PRIVATE navbake::cli)
# Plugin libraries call into the program.
set_target_properties(bake PROPERTIES ENABLE_EXPORTS ON)

# Also compiled in an ordinary build, so that the project's warnings and linter see it.
if(NAVBAKE_FUZZ OR NAVBAKE_TESTS)
  navbake_module(fuzz_entry USES cli FOLDERS testing/fuzz)
endif()
if(NAVBAKE_FUZZ)
  add_executable(fuzz_readers $<TARGET_OBJECTS:navbake_fuzz_entry>)
  target_link_libraries(fuzz_readers PRIVATE navbake::fuzz_entry -fsanitize=fuzzer)
endif()

if(NAVBAKE_TESTS)
  navbake_module(testing USES pipeline runtime FOLDERS testing)
  navbake_test(stages USES testing FOLDERS core platform geometry collision surface surface/detail)
  navbake_test(pipeline USES formats plugins testing tools FOLDERS pipeline pipeline/mend pipeline/sectors)
  navbake_test(runtime USES plugins testing FOLDERS runtime runtime/crowd runtime/tiles)
  navbake_test(tools USES cli testing FOLDERS tools/compare tools/explain tools/export tools/verify)
  navbake_test(cli USES cli testing LIBRARIES assimp::assimp nlohmann_json::nlohmann_json FOLDERS cli cli/config)
  target_compile_definitions(cli_test PRIVATE NAVBAKE_EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
  add_dependencies(cli_test find_path live_level)
  add_test(NAME Compare.TheTestLevelsHoldAgainstTheirBaseline COMMAND ${PROJECT_SOURCE_DIR}/scripts/compare-levels)
  set_tests_properties(Compare.TheTestLevelsHoldAgainstTheirBaseline PROPERTIES ENVIRONMENT BAKE=$<TARGET_FILE:bake>)
endif()
