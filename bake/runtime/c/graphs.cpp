// The C interface: loading a graph, and changing it.
#include "bake/runtime/c/handles.h"
#include "bake/runtime/load.h"

#ifndef __wasi__
#include "bake/platform/file_fault.h"
#endif

namespace navbake::c {
namespace {

/// `load` takes the choice of graph, and whether it streams.
template <class Load>
navbake_graph* loaded(const navbake_load_options* options, char* error, std::size_t errorSize, Load load) noexcept {
  const auto report = [&](std::string_view cause) {
    if (error != nullptr && errorSize > 0) error[cause.copy(error, errorSize - 1)] = '\0';
  };
  report("out of memory");
  return orIfOutOfMemory<navbake_graph*>(nullptr, [&] {
    const navbake_load_options own = options == nullptr ? navbake_load_options{} : *options;
    Result<NavGraph> graph = load(GraphChoice{orEmpty(own.method), orEmpty(own.agent)}, own.streams != 0);
    auto handle = std::make_unique<navbake_graph>();
    if (graph) handle->graph = std::make_shared<NavGraph>(std::move(*graph));
    report(graph ? "" : graph.error());
    return graph ? handle.release() : nullptr;
  });
}

/// One that makes no sense becomes a cylinder of no size, which the graph refuses.
Block blockOf(const navbake_shape& shape) {
  if (shape.kind == NAVBAKE_CYLINDER) return {Cylinder{pointOf(&shape.position), shape.radius, shape.height}};
  if (shape.kind == NAVBAKE_BOX) return {TurnedBox{pointOf(&shape.position), pointOf(&shape.half), shape.degrees}};
  if (shape.kind != NAVBAKE_PRISM || shape.corners == nullptr) return {Cylinder{}};
  ConvexPrism prism{.height = shape.height};
  for (std::int32_t i = 0; i < shape.corner_count; ++i) prism.base.push_back(pointOf(shape.corners + i));
  return {prism};
}

}  // namespace

static_assert(NAVBAKE_GRENADE + 1 == kEdgeTypeCount);

}  // namespace navbake::c

using namespace navbake;
using namespace navbake::c;

int32_t navbake_abi_version() { return NAVBAKE_ABI_VERSION; }

const char* navbake_edge_type_name(int32_t type) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals
  return idOf(type) < kEdgeTypeCount ? nameOf(static_cast<EdgeType>(type)).data() : nullptr;
}

navbake_graph* navbake_load(const void* bytes, size_t size, const navbake_load_options* options, char* error,
                            size_t errorSize) {
  return loaded(options, error, errorSize, [&](const GraphChoice& choice, bool streams) {
    const ByteSource source = sourceOf({static_cast<const char*>(bytes), bytes == nullptr ? 0 : size});
    return streams ? openPack(source, choice) : loadGraph(source, choice);
  });
}

#ifndef __wasi__
navbake_graph* navbake_load_file(const char* path, const navbake_load_options* options, char* error, size_t errorSize) {
  return loaded(options, error, errorSize, [&](const GraphChoice& choice, bool streams) {
    const std::filesystem::path file = pathOfUtf8(orEmpty(path));
    return streams ? openPack(file, choice) : loadGraph(file, choice);
  });
}
#endif

void navbake_graph_free(navbake_graph* graph) { delete graph; }

int32_t navbake_tile_count(const navbake_graph* graph) {
  return given({graph}, [&] { return graph->graph->tileCount(); });
}

int32_t navbake_tile_bounds(const navbake_graph* graph, int32_t tile, navbake_vec3* lo, navbake_vec3* hi) {
  return given({graph, lo, hi}, [&]() -> int32_t {
    const std::optional<TileInfo> info = graph->graph->tile(idOf(tile));
    if (!info) return NAVBAKE_BAD_ARGUMENT;
    *lo = inC(info->bounds.lo);
    *hi = inC(info->bounds.hi);
    return info->loaded ? 1 : 0;
  });
}

int32_t navbake_set_tile_loaded(navbake_graph* graph, int32_t tile, int32_t loaded) {
  return given({graph}, [&]() -> int32_t {
    if (!graph->graph->tile(idOf(tile))) return NAVBAKE_BAD_ARGUMENT;
    const Result<bool> changed = loaded != 0 ? graph->graph->loadTile(idOf(tile)) : graph->graph->dropTile(idOf(tile));
    return changed ? static_cast<int32_t>(*changed) : NAVBAKE_DAMAGED;
  });
}

int32_t navbake_set_sector_loaded(navbake_graph* graph, const char* sector, int32_t loaded) {
  return given({graph, sector}, [&]() -> int32_t {
    const Result<std::size_t> changed = graph->graph->setSectorLoaded(sector, loaded != 0);
    if (changed) return static_cast<int32_t>(*changed);
    return *sector != '\0' && graph->graph->nodeIn(sector, 0) ? NAVBAKE_DAMAGED : NAVBAKE_BAD_ARGUMENT;
  });
}

int32_t navbake_set_open(navbake_graph* graph, const char* name, int32_t open) {
  return given({graph, name}, [&] {
    const bool isArea = graph->graph->setAreaOpen(name, open != 0);
    return graph->graph->setObjectOpen(name, open != 0) > 0 || isArea;
  });
}

int32_t navbake_add_obstacle(navbake_graph* graph, const navbake_shape* shape) {
  return given({graph, shape}, [&] { return idIn(graph->graph->addObstacle(blockOf(*shape))); });
}

int32_t navbake_move_obstacle(navbake_graph* graph, int32_t obstacle, const navbake_shape* shape) {
  return given({graph, shape}, [&] { return graph->graph->moveObstacle(idOf(obstacle), blockOf(*shape)); });
}

int32_t navbake_remove_obstacle(navbake_graph* graph, int32_t obstacle) {
  return given({graph}, [&] { return graph->graph->removeObstacle(idOf(obstacle)); });
}

int32_t navbake_add_cost_area(navbake_graph* graph, const navbake_vec3* lo, const navbake_vec3* hi, double surcharge) {
  return given({graph, lo, hi},
               [&] { return idIn(graph->graph->addCostArea(Box3{pointOf(lo), pointOf(hi)}, surcharge)); });
}

int32_t navbake_remove_cost_area(navbake_graph* graph, int32_t area) {
  return given({graph}, [&] { return graph->graph->removeCostArea(idOf(area)); });
}

int32_t navbake_defer_cutting(navbake_graph* graph, int32_t defers) {
  return given({graph}, [&] {
    graph->graph->deferCutting(defers != 0);
    return true;
  });
}

int32_t navbake_cut_ground(navbake_graph* graph, uint32_t mostPolygons) {
  return given({graph}, [&] { return graph->graph->cutGround(mostPolygons); });
}
