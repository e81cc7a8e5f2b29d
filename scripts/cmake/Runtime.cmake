# What a game links. It needs only tinyxml2, and is under the zlib licence.
navbake_module(core SOURCES bake/core/box_tree.cpp bake/core/text.cpp)
navbake_module(model USES core SOURCES
  bake/model/agent.cpp bake/model/border_index.cpp bake/model/frame.cpp bake/model/graph.cpp bake/model/graph_faults.cpp bake/model/scene.cpp)
navbake_module(read_file USES core SOURCES bake/platform/read_file.cpp)
navbake_module(graph_xml USES model read_file LIBRARIES tinyxml2::tinyxml2 SOURCES
  formats/graph/folded_edges.cpp formats/graph/pack.cpp formats/graph/read_graph.cpp formats/graph/write_graph.cpp formats/graph/xml_outline.cpp formats/graph/xml_text.cpp)
add_subdirectory(bake/runtime)

# What is installed of it.
set(navbake_runtime_modules core model read_file graph_xml runtime)
set(navbake_runtime_headers
  bake/core/error.h bake/core/indirect.h bake/core/transform.h bake/core/vec.h
  bake/model/agent.h bake/model/frame.h bake/model/graph.h bake/model/graph_faults.h bake/model/scene.h
  bake/runtime/actor.h bake/runtime/behaviours.h bake/runtime/crowd.h bake/runtime/load.h bake/runtime/nav_graph.h
  bake/runtime/path.h bake/runtime/path_finder.h bake/runtime/planner.h bake/runtime/random.h bake/runtime/result.h
  bake/runtime/tactics.h
  formats/graph/pack.h formats/graph/read_graph.h formats/graph/write_graph.h formats/graph/xml_text.h)
