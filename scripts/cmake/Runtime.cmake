# What a game links. It needs only tinyxml2, or with NAVBAKE_PACKS_ONLY nothing, and is under the zlib licence.
set(navbake_runtime_headers
  bake/core/indirect.h bake/core/result.h bake/core/transform.h bake/core/vec.h
  bake/model/agent.h bake/model/edge_types.h bake/model/frame.h bake/model/graph.h bake/model/graph_faults.h bake/model/scene.h
  bake/model/triangles.h
  bake/runtime/actor.h bake/runtime/behaviours.h bake/runtime/block.h bake/runtime/c/navbake.h bake/runtime/crowd.h
  bake/runtime/load.h bake/runtime/nav_graph.h bake/runtime/path.h bake/runtime/planner.h bake/runtime/queries.h
  bake/runtime/random.h bake/runtime/tactics.h formats/graph/pack.h)
set(navbake_runtime_modules model runtime)

set(model_sources bake/core/box_tree.cpp bake/core/text.cpp formats/graph/folded_edges.cpp formats/graph/pack.cpp formats/graph/pack_header.cpp)
if(NOT NAVBAKE_WASI)
  list(APPEND model_sources bake/platform/file_fault.cpp)
endif()
navbake_module(model FOLDERS bake/model SOURCES ${model_sources})
navbake_module(runtime USES model FOLDERS bake/runtime bake/runtime/crowd bake/runtime/ground bake/runtime/search bake/runtime/tiles)

if(NAVBAKE_PACKS_ONLY)
  target_compile_definitions(navbake_runtime PRIVATE NAVBAKE_PACKS_ONLY)
else()
  if(NOT TARGET tinyxml2::tinyxml2)
    find_package(tinyxml2 REQUIRED)
  endif()
  navbake_module(graph_xml USES model LIBRARIES tinyxml2::tinyxml2 SOURCES bake/core/unicode.cpp bake/platform/read_file.cpp
    formats/graph/read_graph.cpp formats/graph/write_graph.cpp formats/graph/xml_outline.cpp formats/graph/xml_text.cpp)
  target_link_libraries(navbake_runtime PUBLIC navbake::graph_xml)
  list(APPEND navbake_runtime_modules graph_xml)
  list(APPEND navbake_runtime_headers bake/core/error.h bake/runtime/path_finder.h
    formats/graph/read_graph.h formats/graph/write_graph.h formats/graph/xml_text.h)
endif()

# The C interface: a shared library, or for WebAssembly a module.
if(NAVBAKE_WASI)
  add_executable(navbake_c)
  set_target_properties(navbake_c PROPERTIES SUFFIX .wasm)
  # Named one by one, since --export-dynamic would keep all of the standard library too.
  file(READ bake/runtime/c/navbake.h declarations)
  string(REGEX MATCHALL "navbake_[a-z_]+\\(" exports "${declarations}")
  list(TRANSFORM exports REPLACE "(.*)\\(" "LINKER:--export-if-defined=\\1")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bake/runtime/c/navbake.h)
  target_link_options(navbake_c PRIVATE -mexec-model=reactor ${exports}
    "LINKER:--export=malloc,--export=free,--strip-all,-z,stack-size=1048576")
else()
  add_library(navbake_c SHARED)
  add_library(navbake::c ALIAS navbake_c)
  set_target_properties(navbake_c PROPERTIES SOVERSION 1 DEFINE_SYMBOL NAVBAKE_EXPORTS CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  foreach(module IN LISTS navbake_runtime_modules)
    set_target_properties(navbake_${module} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(navbake_${module} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endforeach()
  if(WIN32)
    set_target_properties(navbake_c PROPERTIES PREFIX "")
  elseif(NOT APPLE)
    target_link_options(navbake_c PRIVATE LINKER:--exclude-libs,ALL)
  endif()
  list(APPEND navbake_runtime_modules c)
endif()
set_target_properties(navbake_c PROPERTIES OUTPUT_NAME navbake)
navbake_add_folders(navbake_c EXCLUDE bake/runtime/c)
navbake_set_options(navbake_c)
target_link_libraries(navbake_c PRIVATE navbake::runtime)


