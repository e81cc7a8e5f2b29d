# What a game links. It needs only tinyxml2, and is under the zlib licence.
navbake_module(model FOLDERS bake/model SOURCES bake/core/box_tree.cpp bake/core/text.cpp bake/core/unicode.cpp bake/platform/read_file.cpp)
navbake_module(graph_xml USES model LIBRARIES tinyxml2::tinyxml2 FOLDERS formats/graph)
navbake_module(runtime USES graph_xml FOLDERS bake/runtime bake/runtime/crowd bake/runtime/ground bake/runtime/search)

# What is installed of it.
set(navbake_runtime_modules model graph_xml runtime)
set(navbake_runtime_headers
  bake/core/error.h bake/core/indirect.h bake/core/transform.h bake/core/vec.h
  bake/model/agent.h bake/model/edge_types.h bake/model/frame.h bake/model/graph.h bake/model/graph_faults.h bake/model/scene.h
  bake/runtime/actor.h bake/runtime/behaviours.h bake/runtime/crowd.h bake/runtime/load.h bake/runtime/nav_graph.h
  bake/runtime/path.h bake/runtime/path_finder.h bake/runtime/planner.h bake/runtime/random.h bake/runtime/result.h
  bake/runtime/tactics.h
  formats/graph/pack.h formats/graph/read_graph.h formats/graph/write_graph.h formats/graph/xml_text.h)
