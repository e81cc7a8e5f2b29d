#include "bake/runtime/nav_graph.h"

#include "bake/model/graph_faults.h"
#include "bake/runtime/search/joins.h"

namespace navbake {

NavGraph::NavGraph(std::unique_ptr<runtime::Store> store) : store_(std::move(store)) {}
NavGraph::NavGraph(NavGraph&& other) noexcept = default;
NavGraph& NavGraph::operator=(NavGraph&& other) noexcept = default;
NavGraph::~NavGraph() = default;

Result<NavGraph> NavGraph::of(std::span<const Graph> sectors) {
  if (auto fault = faultIn(sectors)) return Failure{std::move(*fault)};
  return NavGraph(runtime::buildStore(sectors));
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
  if (node >= nodeCount()) return std::nullopt;
  return Location{frame().toFile(store_->positions[node]), store_->sectorNames[store_->nodes[node].sector]};
}

std::vector<EdgeId> NavGraph::edgesFrom(NodeId node) const {
  std::vector<EdgeId> edges;
  if (node < nodeCount()) store_->forEachEdge(node, [&](EdgeId edge) { edges.push_back(edge); });
  return edges;
}

std::optional<EdgeState> NavGraph::edge(EdgeId edge) const {
  if (edge >= edgeCount()) return std::nullopt;
  const runtime::StoredEdge& stored = store_->edges[edge];
  const runtime::Arc& arc = store_->arcs[edge];
  const double units = frame().unitsPerMetre;
  return EdgeState{stored.from,       arc.to,
                   arc.type,          stored.length * units,
                   arc.size * units,  stored.cost * units,
                   stored.multiplier, stored.dynamicCost * units,
                   stored.isOpen(),   stored.details};
}

std::optional<Location> NavGraph::locate(const PathEnd& point, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto end = runtime::endAt(filter, point);
  if (!end) return std::nullopt;
  const runtime::PolygonId polygon = end->place.polygon;
  return Location{frame().toFile(end->place.position), store_->sectorNames[end->sector],
                  polygon == runtime::kNone ? polygon : filter.mesh().polygons[polygon].origin};
}

bool NavGraph::walksStraight(const PathEnd& from, const PathEnd& to, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto start = runtime::endAt(filter, from);
  const auto end = runtime::endAt(filter, to);
  return start && end && runtime::walksStraight(filter, start->place, end->place);
}

std::optional<Location> NavGraph::randomLocation(SeededRandom& random) const {
  const std::vector<double>& upTo = store_->areaUpTo;
  if (upTo.empty()) return nodeCount() == 0 ? std::nullopt : locationOf(static_cast<NodeId>(random.below(nodeCount())));
  const double drawn = random.between(0, upTo.back());
  const auto found = std::lower_bound(upTo.begin(), upTo.end() - 1, drawn);
  const auto polygon = static_cast<runtime::PolygonId>(found - upTo.begin());
  const std::span<const Vec3> ring = store_->mesh->ring(polygon);
  std::size_t corner = std::min<std::size_t>(2, ring.size() - 1);
  for (double rest = *found - drawn; corner + 1 < ring.size(); ++corner) {
    rest -= cross(plan(ring[corner - 1] - ring[0]), plan(ring[corner] - ring[0])) / 2;
    if (rest <= 0) break;
  }
  const double outward = std::sqrt(random.between(0, 1));
  const Vec3 rim = mix(ring[previousIndex(corner, ring.size())], ring[corner], random.between(0, 1));
  return Location{frame().toFile(mix(ring[0], rim, outward)),
                  store_->sectorNames[store_->mesh->polygons[polygon].sector], polygon};
}

std::optional<NodeId> NavGraph::closestNode(const PathEnd& point, const Actor& actor) const {
  const runtime::QueryFilter filter(*store_, actor);
  const auto end = runtime::endAt(filter, point);
  return end ? runtime::closestNodeTo(filter, *end) : std::nullopt;
}

}  // namespace navbake
