navbake_module(pattern USES core SOURCES core/pattern.cpp)
navbake_module(digest SOURCES core/digest.cpp)
target_include_directories(navbake_digest SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
navbake_module(parallel SOURCES core/parallel.cpp LIBRARIES TBB::tbb)

# On its own, because CGAL makes whatever uses it compile with -frounding-math.
navbake_module(triangulate USES core LIBRARIES CGAL::CGAL SOURCES geometry/delaunay.cpp geometry/triangulate.cpp)
navbake_module(geometry USES core model triangulate LIBRARIES PkgConfig::Clipper SOURCES
  geometry/convex.cpp geometry/convex_merge.cpp geometry/distance.cpp geometry/offset.cpp geometry/region.cpp geometry/region_index.cpp
  geometry/shells.cpp geometry/simplify.cpp)

navbake_module(collision USES geometry model LIBRARIES embree SOURCES
  collision/collision.cpp collision/corridor.cpp collision/finder.cpp)

navbake_module(detail USES geometry parallel SOURCES
  surface/detail/columns.cpp surface/detail/detail.cpp surface/detail/fragments.cpp surface/detail/lattice.cpp
  surface/detail/lumps.cpp surface/detail/patches.cpp surface/detail/slivers.cpp surface/detail/summary.cpp)

navbake_module(surface USES collision detail digest parallel SOURCES
  surface/body_clearance.cpp surface/boundary.cpp surface/build_surface.cpp surface/carve.cpp surface/cells.cpp
  surface/charts.cpp surface/cuts.cpp surface/faces.cpp surface/ground.cpp surface/open_ground.cpp
  surface/patchwork.cpp surface/relief.cpp surface/rim.cpp surface/sheets.cpp surface/shrink.cpp surface/steep.cpp surface/surface.cpp
  surface/implied_borders.cpp surface/outline.cpp surface/sight.cpp surface/split_cells.cpp surface/tiles.cpp
  surface/stored_tile.cpp surface/tile_surface.cpp surface/walk.cpp)

navbake_module(zones USES pattern surface SOURCES
  zones/aperture.cpp zones/build_zones.cpp zones/doors.cpp zones/moves.cpp zones/prism.cpp zones/props.cpp zones/zone_fingerprint.cpp
  zones/zones.cpp)

navbake_module(links USES zones SOURCES
  links/ballistics.cpp links/brinks.cpp links/link_check.cpp links/reach.cpp
  links/scout.cpp links/thinner.cpp links/vaulting.cpp)

navbake_module(portals USES zones SOURCES portals/portal_map.cpp portals/surroundings.cpp)

navbake_module(tactics USES links SOURCES tactics/flight.cpp tactics/sightlines.cpp tactics/throwing.cpp)

navbake_module(setting USES core SOURCES pipeline/plugin.cpp)
navbake_module(pipeline USES links portals setting tactics SOURCES
  pipeline/admit.cpp pipeline/anchors.cpp pipeline/area.cpp pipeline/bake_agent.cpp pipeline/bake_scene.cpp
  pipeline/annotate.cpp pipeline/bake_warnings.cpp pipeline/contexts.cpp pipeline/crossings.cpp pipeline/declared_links.cpp pipeline/diagnose.cpp
  pipeline/doorways.cpp pipeline/find_links.cpp pipeline/fingerprint.cpp pipeline/finish.cpp pipeline/join_sectors.cpp
  pipeline/mend/door_leaves.cpp pipeline/mend/facing.cpp pipeline/mend/floors.cpp pipeline/mend/hints.cpp pipeline/mend/mend.cpp
  pipeline/markers.cpp pipeline/network.cpp pipeline/placement.cpp pipeline/places.cpp pipeline/registry.cpp
  pipeline/route_check.cpp pipeline/served_ground.cpp pipeline/starts.cpp pipeline/validate.cpp
  pipeline/gather_links.cpp pipeline/tiling.cpp)
target_include_directories(navbake_pipeline SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

navbake_module(verify USES pipeline runtime SOURCES
  verify/named_places.cpp verify/replay.cpp verify/route_rules.cpp verify/solids.cpp verify/staleness.cpp verify/tactics_replay.cpp
  verify/verify.cpp)
navbake_module(explain COLD USES verify SOURCES
  explain/explain_place.cpp explain/explain_route.cpp explain/explain_tactics.cpp explain/frontier.cpp explain/trials.cpp)
navbake_module(compare USES graph_xml verify SOURCES compare/graph_diff.cpp compare/judge.cpp compare/measure.cpp)

navbake_module(simulate USES runtime SOURCES simulate/simulation.cpp)

navbake_module(cli COLD USES config detour explain map picture plugins queries report simulate tiles LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
  SOURCES
  cli/arguments.cpp cli/bake_command.cpp cli/chosen_graph.cpp cli/commands.cpp cli/console.cpp cli/describe.cpp cli/export_command.cpp
  cli/bake_level.cpp cli/depfile.cpp cli/heap.cpp cli/inspect_command.cpp cli/pack_command.cpp
  cli/load_options.cpp cli/load_plugins.cpp cli/output_guard.cpp cli/path_command.cpp cli/plugins_command.cpp cli/recorded_flags.cpp cli/strip_command.cpp
  cli/compare_command.cpp cli/diff_command.cpp cli/explain_command.cpp cli/simulate_command.cpp cli/verify_command.cpp cli/view_command.cpp)
target_compile_definitions(navbake_cli PRIVATE NAVBAKE_VERSION="${PROJECT_VERSION}")

add_executable(bake cli/main.cpp)
navbake_set_options(bake)
target_link_libraries(bake PRIVATE navbake::cli)
# Plugin libraries call into the program.
set_target_properties(bake PROPERTIES ENABLE_EXPORTS ON)

if(NAVBAKE_TESTS)
  navbake_module(test_levels USES model SOURCES testing/level.cpp)
  navbake_module(test_bakes USES pipeline runtime test_levels SOURCES testing/baked.cpp testing/navigation.cpp)
endif()
navbake_test(core USES parallel test_levels SOURCES core/core_test.cpp)
navbake_test(geometry USES geometry test_levels SOURCES geometry/geometry_test.cpp)
navbake_test(collision USES collision test_levels SOURCES collision/collision_test.cpp)
navbake_test(surface USES test_bakes SOURCES
  surface/detail/detail_test.cpp surface/faces_test.cpp surface/surface_test.cpp surface/surface_property_test.cpp)
navbake_test(pipeline USES plugins test_bakes verify SOURCES
  pipeline/mend/mend_test.cpp pipeline/pipeline_test.cpp pipeline/sectors_test.cpp pipeline/tiling_test.cpp)
navbake_test(runtime USES plugins test_bakes SOURCES
  runtime/changes_test.cpp runtime/crowd/crowd_test.cpp runtime/crowd/tactics_test.cpp runtime/limits_test.cpp runtime/load_test.cpp
  runtime/planner_test.cpp runtime/search_property_test.cpp)
navbake_test(checks USES compare explain plugins test_bakes SOURCES
  compare/graph_diff_test.cpp explain/explain_test.cpp verify/verify_property_test.cpp verify/verify_test.cpp)
navbake_test(cli USES cli test_bakes LIBRARIES assimp::assimp nlohmann_json::nlohmann_json SOURCES
  cli/check_commands_test.cpp cli/commands_test.cpp cli/links_commands_test.cpp cli/mesh_formats_test.cpp
  cli/pipeline_commands_test.cpp cli/runtime_commands_test.cpp cli/safety_test.cpp cli/simulate_commands_test.cpp
  cli/view_commands_test.cpp cli/world_commands_test.cpp)
if(NAVBAKE_TESTS)
  target_compile_definitions(cli_test PRIVATE NAVBAKE_EXAMPLES_DIR="${PROJECT_BINARY_DIR}/examples")
  add_dependencies(cli_test find_path)
  add_test(NAME Compare.TheTestLevelsHoldAgainstTheirBaseline COMMAND ${PROJECT_SOURCE_DIR}/scripts/compare-levels)
  set_tests_properties(Compare.TheTestLevelsHoldAgainstTheirBaseline PROPERTIES ENVIRONMENT BAKE=$<TARGET_FILE:bake>)
endif()
