navbake_module(runtime USES graph_xml SOURCES
  build_store.cpp load.cpp nav_graph.cpp nav_graph_changes.cpp path_finder.cpp planner.cpp store.cpp tactics.cpp
  crowd/crowd.cpp crowd/follow_path.cpp crowd/hunt.cpp crowd/minds.cpp crowd/movement.cpp crowd/steering.cpp
  ground/carve.cpp ground/footprint.cpp ground/layout.cpp ground/locate.cpp ground/mesh.cpp ground/mesh_builder.cpp
  ground/walls.cpp
  search/any_angle_search.cpp search/corridor_search.cpp search/doorway.cpp search/joins.cpp search/node_search.cpp
  search/path_builder.cpp search/smooth.cpp search/terms.cpp search/tiles.cpp)
