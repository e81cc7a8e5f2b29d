#include "bake/runtime/nav_graph.h"

#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/sample.h"
#include "bake/runtime/search/joins.h"

namespace navbake {

NavGraph::NavGraph(std::unique_ptr<runtime::Store> store) : store_(std::move(store)) {}
NavGraph::NavGraph(NavGraph&& other) noexcept = default;
NavGraph& NavGraph::operator=(NavGraph&& other) noexcept = default;
NavGraph::~NavGraph() = default;

Result<NavGraph> NavGraph::of(std::span<const Graph> sectors) {
  if (auto fault = faultIn(sectors)) return Failure{std::move(*fault)};
  runtime::TiledGraph tiled = runtime::makeTiles(sectors);
  auto store = std::make_unique<runtime::Store>(std::move(tiled.directory));
  store->reserveForAllTiles();
  for (TileId tile = 0; tile < tiled.tiles.size(); ++tile) installTile(*store, tile, std::move(tiled.tiles[tile]));
  return NavGraph(std::move(store));
}

const std::string& NavGraph::method() const { return store_->method; }
const AgentProfile& NavGraph::agent() const { return store_->agent; }
const Frame& NavGraph::frame() const { return store_->frame; }
std::size_t NavGraph::nodeCount() const { return store_->nodes.size(); }
std::size_t NavGraph::edgeCount() const { return store_->edges.size(); }

std::optional<NodeId> NavGraph::nodeIn(std::string_view sector, NodeId id) const {
  const std::size_t number = sector.empty() ? 0 : store_->sectorNamed(sector);
  const std::vector<NodeId>& firsts = store_->firstNodes;
  if (number + 1 >= firsts.size() || id >= firsts[number + 1] - firsts[number]) return std::nullopt;
  return firsts[number] + id;
}

std::optional<NodeId> NavGraph::nodeNamed(std::string_view name) const {
  for (const auto& [id, marker] : store_->markers) {
    if (marker.name == name) return id;
  }
  return std::nullopt;
}

const Node* NavGraph::markerOf(NodeId node) const {
  const auto found = store_->markers.find(node);
  return found == store_->markers.end() ? nullptr : &found->second;
}

std::optional<Location> NavGraph::locationOf(NodeId node) const {
  if (!store_->nodes.has(node)) return std::nullopt;
  return Location{frame().toFile(store_->nodes[node].position), store_->sectorNames[store_->nodes[node].sector]};
}

std::vector<EdgeId> NavGraph::edgesFrom(NodeId node) const {
  std::vector<EdgeId> edges;
  if (node < nodeCount()) store_->forEachEdge(node, [&](EdgeId edge) { edges.push_back(edge); });
  return edges;
}

std::optional<EdgeState> NavGraph::edge(EdgeId edge) const {
  if (!store_->edges.has(edge)) return std::nullopt;
  const runtime::StoredEdge& stored = store_->edges[edge];
  const auto setting = store_->settings.find(edge);
  const double units = frame().unitsPerMetre;
  return EdgeState{.from = stored.from,
                   .to = stored.to,
                   .type = stored.type,
                   .length = stored.length * units,
                   .size = stored.size * units,
                   .bakedCost = stored.cost * units,
                   .multiplier = setting == store_->settings.end() ? 1 : setting->second.multiplier,
                   .dynamicCost = stored.dynamicCost * units,
                   .open = stored.isOpen(),
                   .details = stored.details};
}

std::optional<Location> NavGraph::locate(const PathEnd& point, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto end = runtime::endAt(filter, point);
  if (!end) return std::nullopt;
  if (end->place.polygon != runtime::kNone) return filter.locationOf(end->place);
  return Location{frame().toFile(end->place.position), store_->sectorNames[end->sector]};
}

bool NavGraph::walksStraight(const PathEnd& from, const PathEnd& to, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto start = runtime::endAt(filter, from);
  const auto end = runtime::endAt(filter, to);
  return start && end && runtime::walksStraight(filter, start->place, end->place);
}

std::optional<Location> NavGraph::randomLocation(SeededRandom& random) const {
  constexpr int kMostDraws = 256;
  for (int draw = 0; draw < kMostDraws; ++draw) {
    std::optional<Location> place = randomBakedLocation(random);
    if (!place || store_->obstacles.empty()) return place;
    const auto open = locate(*place);
    if (open && length(plan(frame().toWorking(open->position - place->position))) < runtime::kFileRounding) {
      return place;
    }
  }
  return std::nullopt;
}

std::optional<Location> NavGraph::randomBakedLocation(SeededRandom& random) const {
  if (!store_->hasGround) {
    return nodeCount() == 0 ? std::nullopt : locationOf(static_cast<NodeId>(random.below(nodeCount())));
  }
  double rest = random.between(0, store_->groundArea());
  const runtime::Tile* chosen = nullptr;
  for (const runtime::Tile& tile : store_->tiles) {
    if (tile.areaUpTo.empty()) continue;
    chosen = &tile;
    if (rest <= tile.areaUpTo.back()) break;
    rest -= tile.areaUpTo.back();
  }
  if (chosen == nullptr) return std::nullopt;
  const std::span<const double> upTo = std::span(chosen->areaUpTo).first(chosen->areaUpTo.size() - 1);
  const runtime::PolygonId polygon =
      chosen->firstPolygon + static_cast<runtime::PolygonId>(std::ranges::lower_bound(upTo, rest) - upTo.begin());
  return Location{frame().toFile(runtime::randomPointIn(store_->mesh.ring(polygon), random)),
                  store_->sectorNames[store_->mesh.polygons[polygon].sector], polygon};
}

std::optional<NodeId> NavGraph::closestNode(const PathEnd& point, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto end = runtime::endAt(filter, point);
  return end ? runtime::closestNodeTo(filter, *end) : std::nullopt;
}

}  // namespace navbake
