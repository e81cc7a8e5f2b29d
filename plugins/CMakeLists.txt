navbake_module(plugins USES pipeline SOURCES
  built_in.cpp
  annotators/climb.cpp annotators/cost.cpp annotators/declared.cpp annotators/door.cpp annotators/ground_type.cpp
  annotators/hand_edits.cpp annotators/stance.cpp annotators/swim.cpp annotators/vault.cpp
  annotators/leaps/leap_search.cpp annotators/leaps/leaps.cpp
  annotators/size/clearance.cpp annotators/size/size.cpp annotators/size/widen.cpp
  annotators/tactics/airways.cpp annotators/tactics/cover.cpp annotators/tactics/fly.cpp
  annotators/tactics/grenade.cpp annotators/tactics/sight.cpp
  generators/grid/fill_gaps.cpp generators/grid/grid.cpp generators/grid/lattice.cpp
  generators/polygon.cpp
  generators/visibility/corners.cpp generators/visibility/detours.cpp generators/visibility/visibility.cpp
  generators/voronoi/diagram.cpp generators/voronoi/sites.cpp generators/voronoi/voronoi.cpp
  generators/waypoints.cpp)

navbake_test(plugins USES plugins test_bakes SOURCES
  annotators/ground_type_test.cpp generators/automatic_methods_test.cpp generators/method_details_test.cpp
  generators/polygon_test.cpp)

navbake_test(annotators USES plugins test_bakes verify SOURCES
  annotators/climb_test.cpp annotators/cost_test.cpp annotators/declared_test.cpp annotators/door_test.cpp
  annotators/leaps/leaps_test.cpp annotators/links_property_test.cpp annotators/size/size_test.cpp
  annotators/stance_test.cpp annotators/tactics/tactics_test.cpp annotators/vault_test.cpp)

if(NAVBAKE_TESTS)
  add_test(NAME ExamplePlugin.BuildsAgainstTheInstalledHeadersAndRuns
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example/installed_test ${PROJECT_BINARY_DIR})
  # Also compiled here, so that the project's warnings and linter see it.
  add_library(example_plugin OBJECT example/gateways.cpp)
  navbake_set_options(example_plugin)
endif()
