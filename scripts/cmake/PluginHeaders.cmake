set(navbake_plugin_headers
  bake/collision/collision.h bake/collision/corridor.h
  bake/core/box_chain.h bake/core/box_tree.h bake/core/error.h bake/core/glob.h bake/core/indirect.h bake/core/inline_vector.h bake/core/lists.h bake/core/parallel.h bake/core/pattern.h
  bake/core/reporter.h bake/core/ring.h bake/core/spilling_vector.h bake/core/text.h bake/core/transform.h bake/core/union_find.h
  bake/core/vec.h
  bake/geometry/convex.h bake/geometry/delaunay.h bake/geometry/region.h
  bake/links/ballistics.h bake/links/brinks.h bake/links/flight.h bake/links/fling.h bake/links/link.h bake/links/link_check.h
  bake/links/link_search.h bake/links/reach.h bake/links/scout.h bake/links/sturdy.h bake/links/throwing.h bake/links/vaulting.h
  bake/model/agent.h bake/model/border_index.h bake/model/edge_types.h bake/model/frame.h bake/model/graph.h bake/model/scene.h
  bake/model/triangles.h
  bake/pipeline/anchors.h bake/pipeline/declared_links.h bake/pipeline/each_walk.h bake/pipeline/edits.h bake/pipeline/markers.h
  bake/pipeline/network.h bake/pipeline/places.h bake/pipeline/plugin.h bake/pipeline/plugin_library.h bake/pipeline/registry.h
  bake/pipeline/route_check.h bake/pipeline/starts.h
  bake/surface/body.h bake/surface/build_surface.h bake/surface/cell_table.h bake/surface/ground.h bake/surface/implied_borders.h bake/surface/outline.h
  bake/surface/relief.h bake/surface/sight.h bake/surface/split_cells.h bake/surface/surface.h bake/surface/tile_store.h
  bake/surface/tiles.h bake/surface/tolerances.h bake/surface/walk.h
  bake/zones/aperture.h bake/zones/area_rule.h bake/zones/doors.h bake/zones/prism.h bake/zones/props.h bake/zones/rides.h bake/zones/zones.h)

# A plugin library links nothing: it finds navbake's functions in the program that loads it.
add_library(navbake_plugin INTERFACE)
add_library(navbake::plugin ALIAS navbake_plugin)
set_target_properties(navbake_plugin PROPERTIES EXPORT_NAME plugin)
target_compile_features(navbake_plugin INTERFACE cxx_std_20)
target_sources(navbake_plugin INTERFACE FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES ${navbake_plugin_headers})
