navbake_module(queries USES read_file SOURCES file/queries.cpp)
navbake_module(container USES read_file LIBRARIES PkgConfig::Zip SOURCES file/container.cpp file/zip_archive.cpp)
# Some builds of Assimp export a zip_open and a zip_close of their own, so libzip must come first in the search for them.
target_link_options(navbake_container INTERFACE "SHELL:-Wl,--push-state,--no-as-needed $<JOIN:${Zip_LINK_LIBRARIES}, > -Wl,--pop-state")
navbake_module(map USES container graph_xml LIBRARIES pugixml::pugixml SOURCES
  file/atomic_file.cpp map/cel_addon.cpp map/map_file.cpp map/xml_map.cpp)
navbake_module(tiles USES digest map SOURCES tiles/shards.cpp tiles/tile_cache.cpp)
navbake_module(detour USES runtime LIBRARIES ${DETOUR_LIBRARY} SOURCES
  detour/detour_export.cpp detour/detour_mesh.cpp detour/hexagons.cpp)
target_include_directories(navbake_detour SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
navbake_module(picture COLD USES graph_xml LIBRARIES nlohmann_json::nlohmann_json navbake_viewer_template SOURCES
  picture/colours.cpp picture/floors.cpp picture/overlay_glb.cpp picture/plan_svg.cpp picture/viewer_page.cpp)
navbake_module(report COLD USES compare picture LIBRARIES nlohmann_json::nlohmann_json SOURCES
  report/columns.cpp report/comparison_html.cpp report/comparison_json.cpp report/comparison_text.cpp)
navbake_module(scene USES container geometry graph_xml model parallel pattern
  LIBRARIES assimp::assimp nlohmann_json::nlohmann_json pugixml::pugixml SOURCES
  crystal/buffers.cpp crystal/catalogue.cpp crystal/element.cpp crystal/files.cpp crystal/read_world.cpp
  crystal/shapes.cpp file/xml_document.cpp
  scene/collision_rules.cpp scene/gltf_check.cpp scene/import_mesh.cpp
  scene/add_polygon.cpp scene/assimp_nodes.cpp scene/completeness.cpp scene/import_scene.cpp scene/obj_lines.cpp
  scene/read_obj.cpp scene/tag_rules.cpp)
navbake_module(config COLD USES scene setting LIBRARIES tomlplusplus::tomlplusplus SOURCES
  config/check_tables.cpp config/config_file.cpp config/options.cpp config/rule_lists.cpp config/scenario_file.cpp
  config/toml_values.cpp config/waypoint_list.cpp)

navbake_test(graph_xml USES graph_xml SOURCES graph/graph_xml_test.cpp)
navbake_test(exports USES detour plugins test_bakes SOURCES detour/detour_export_test.cpp graph/pack_test.cpp)
navbake_test(map USES map SOURCES map/xml_map_test.cpp)
navbake_test(scene USES scene SOURCES scene/collision_rules_test.cpp scene/import_scene_test.cpp scene/tag_rules_test.cpp)
navbake_test(crystal USES scene SOURCES crystal/read_world_test.cpp)
navbake_test(config USES config plugins SOURCES config/config_file_test.cpp)

# Also compiled in an ordinary build, so that the project's warnings and linter see it.
if(NAVBAKE_FUZZ OR NAVBAKE_TESTS)
  navbake_module(fuzz_entry USES config map queries runtime SOURCES fuzz/fuzz_readers.cpp)
endif()
if(NAVBAKE_FUZZ)
  add_executable(fuzz_readers $<TARGET_OBJECTS:navbake_fuzz_entry>)
  target_link_libraries(fuzz_readers PRIVATE navbake::fuzz_entry -fsanitize=fuzzer)
endif()
