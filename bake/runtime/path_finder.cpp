#include "bake/runtime/path_finder.h"

#include <algorithm>
#include <queue>

#include "bake/core/ring.h"

namespace navbake {
namespace {

/// More than the rounding of a graph file, in metres.
constexpr double kRounding = 0.001;

/// Floors that are further apart than this are different ones.
double floorGapOf(const AgentProfile& agent) { return (agent.step + agent.height) / 2; }

/// Edges in a row through one door, or through water or under a ceiling, are one step.
bool continues(const PathStep& step, const Edge& edge, std::size_t at) {
  const auto objectOf = [](const Edge& any) { return any.action ? any.action->object : std::string(); };
  return step.last == at && isOnFoot(edge.type) && edge.type == step.edge->type &&
         objectOf(edge) == objectOf(*step.edge);
}

}  // namespace

PathFinder::PathFinder(std::span<const Graph> sectors, double radius)
    : frame_(sectors[0].frame),
      graph_(inFrame(joinedGraph(sectors), kWorkingFrame)),
      radius_(std::max(radius, graph_.agent.radius)),
      polygons_(BoxTree::of(graph_.nodes,
                            [](const Node& node) {
                              return node.polygon.empty() ? Box3{node.position, node.position}
                                                          : boxAround(node.polygon);
                            })),
      hasPolygons_(std::ranges::any_of(graph_.nodes, [](const Node& node) { return !node.polygon.empty(); })),
      arrivals_(graph_.nodes.size()),
      departures_(graph_.nodes.size()) {
  for (const Graph& sector : sectors) {
    for (std::size_t i = 0; i < sector.nodes.size(); ++i) {
      vertices_.push_back({graph_.nodes[vertices_.size()].position, {}, static_cast<std::uint32_t>(borders_.size())});
    }
    sectorNames_.push_back(sector.sector);
    for (Border& border : boundaries_.emplace_back(sector.boundary)) {
      border = {frame_.toWorking(border.from), frame_.toWorking(border.to), border.kind};
    }
    borders_.emplace_back(boundaries_.back());
  }
  const bool wide = radius_ > graph_.agent.radius;
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    const Node& node = graph_.nodes[id];
    Vertex& vertex = vertices_[id];
    for (const Edge& edge : node.edges) {
      const bool fits = !wide || edge.size.value_or(0) >= radius_ - 1e-9;
      if (fits && edge.type != EdgeType::kGrenade) {
        vertex.arcs.push_back({edge.to, edge.cost, &edge, true});
      }
    }
    if (const NodeId polygon =
            node.polygon.empty() ? polygonAt(node.position, floorGapOf(graph_.agent), vertex.sector) : id;
        polygon != kNoNode) {
      arrivals_[polygon].push_back(id);
      departures_[polygon].push_back(id);
    }
  }
  if (wide) addGates();
}

double PathFinder::clearance(Vec3 from, Vec3 to, std::uint32_t sector) const {
  // With no ground to follow, a border counts if it is no steeper above or below than a stair.
  const double gap = floorGapOf(graph_.agent);
  const auto counts = [&](const Pinch& pinch) {
    return std::abs(pinch.onBorder.z - pinch.onLeg.z) <= std::max(gap, graph_.agent.step + pinch.clearance);
  };
  const double cap = 2 * radius_;
  return borders_[sector].narrowest(from, to, cap, gap + cap, counts).clearance;
}

NodeId PathFinder::polygonAt(Vec3 feet, double depth, std::optional<std::uint32_t> sector) const {
  NodeId best = kNoNode;
  double top = -kInfinity;
  const double lowest = feet.z - depth;
  const double highest = feet.z + floorGapOf(graph_.agent);
  polygons_.forEach(column(Box2{plan(feet), plan(feet)}.grown(kRounding), lowest, highest), [&](NodeId id) {
    const std::vector<Vec3>& polygon = graph_.nodes[id].polygon;
    if (polygon.empty() || sector.value_or(vertices_[id].sector) != vertices_[id].sector) return;
    const double outside = distance(nearestInConvex(polygon, plan(feet)), plan(feet));
    const double height = fanHeight(polygon, plan(feet));
    if (outside > kRounding || height < lowest || height > highest || height - outside <= top) return;
    best = id;
    top = height - outside;
  });
  return best;
}

/// Points with room enough on the side that two polygons share: the roomiest, and the two outermost.
std::vector<Vec3> PathFinder::gatesBetween(const Node& from, const Node& to, std::uint32_t sector) const {
  std::vector<Vec3> shared;
  for (const auto& [own, other] : {std::pair(&from, &to), std::pair(&to, &from)}) {
    for (const Vec3 corner : own->polygon) {
      if (distance(nearestInConvex(other->polygon, plan(corner)), plan(corner)) < kRounding) shared.push_back(corner);
    }
  }
  if (shared.empty()) return {};
  const auto furthestFrom = [&](Vec3 p) {
    return std::ranges::max(shared, {}, [&](Vec3 q) { return distance(p, q); });
  };
  const Vec3 a = furthestFrom(shared[0]);
  const Vec3 b = furthestFrom(a);
  const auto room = [&](double t) { return clearance(mix(a, b, t), mix(a, b, t), sector); };
  constexpr int kSamples = 16;
  std::vector<double> places;
  for (int k = 0; k <= kSamples; ++k) places.push_back(1.0 * k / kSamples);
  double best = std::ranges::max(places, {}, room);
  for (double stride = 0.5 / kSamples; stride * distance(a, b) > kRounding;) {
    best = std::ranges::max({best, std::max(0.0, best - stride), std::min(1.0, best + stride)}, {}, room);
    stride /= 2;
  }
  if (room(best) < radius_) return {};
  std::erase_if(places, [&](double t) { return room(t) < radius_; });
  if (places.empty()) return {mix(a, b, best)};
  return {mix(a, b, best), mix(a, b, places.front()), mix(a, b, places.back())};
}

/// An edge's size is that of one line between two nodes. A wide agent may get by on another, so it is led from side to
/// side of the polygons instead.
void PathFinder::addGates() {
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    for (const Edge& edge : graph_.nodes[id].edges) {
      if (!isOnFoot(edge.type)) continue;
      const double mean = (graph_.nodes[id].multiplier + graph_.nodes[edge.to].multiplier) / 2;
      for (const Vec3 gate : gatesBetween(graph_.nodes[id], graph_.nodes[edge.to], vertices_[id].sector)) {
        const auto before = static_cast<std::uint32_t>(vertices_.size());
        vertices_.push_back(
            {gate, {{before + 1, std::max(0.0, edge.cost - mean * edge.length), &edge, false}}, vertices_[id].sector});
        vertices_.push_back({gate, {}, vertices_[edge.to].sector});
        departures_[id].push_back(before);
        arrivals_[edge.to].push_back(before + 1);
      }
    }
  }
  for (NodeId polygon = 0; polygon < graph_.nodes.size(); ++polygon) {
    for (const std::uint32_t from : arrivals_[polygon]) {
      for (const std::uint32_t to : departures_[polygon]) {
        const Vec3 a = vertices_[from].position;
        const Vec3 b = vertices_[to].position;
        if (from != to && clearance(a, b, vertices_[polygon].sector) >= radius_) {
          vertices_[from].arcs.push_back({to, costOfWalk(a, b, polygon)});
        }
      }
    }
  }
}

double PathFinder::costOfWalk(Vec3 from, Vec3 to, NodeId polygon) const {
  return distance(from, to) * (polygon == kNoNode ? 1 : graph_.nodes[polygon].multiplier);
}

bool PathFinder::isClear(Vec3 point, std::uint32_t vertex) const {
  const auto& [at, arcs, sector] = vertices_[vertex];
  // A point that is nearer to a wall than the radius may be left, but not by going nearer still.
  const double needed = std::max(std::min(radius_, clearance(point, point, sector)) - kRounding, kRounding / 100);
  return clearance(point, at, sector) >= needed &&
         (radius_ == graph_.agent.radius || clearance(at, at, sector) >= radius_);
}

PathFinder::End PathFinder::endNear(Vec3 point, double depth, std::optional<std::uint32_t> sector,
                                    const std::vector<std::vector<std::uint32_t>>& byPolygon) const {
  End end{point, polygonAt(point, depth, sector), {}};
  if (end.polygon != kNoNode) {
    end.position.z = fanHeight(graph_.nodes[end.polygon].polygon, plan(point));
    for (const std::uint32_t vertex : byPolygon[end.polygon]) {
      if (radius_ == graph_.agent.radius || isClear(end.position, vertex)) end.vertices.push_back(vertex);
    }
    return end;
  }
  constexpr std::size_t kMostTried = 256;
  std::vector<std::pair<double, NodeId>> near;
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    const Node& node = graph_.nodes[id];
    // Polygons cover all the ground, so a point that is near none of them is not on the graph.
    const double outside =
        node.polygon.empty() ? kInfinity : distance(nearestInConvex(node.polygon, plan(point)), plan(point));
    if ((hasPolygons_ && outside > 2 * graph_.agent.radius) ||
        sector.value_or(vertices_[id].sector) != vertices_[id].sector) {
      continue;
    }
    const Vec3 way = node.position - point;
    const double across = length(plan(way));
    if (way.z <= graph_.agent.height + across && -way.z <= depth + across) {
      near.emplace_back(across + 3 * std::abs(way.z), id);
    }
  }
  const auto tried = near.begin() + static_cast<std::ptrdiff_t>(std::min(near.size(), kMostTried));
  std::ranges::partial_sort(near, tried);
  for (auto entry = near.begin(); entry != tried && end.vertices.empty(); ++entry) {
    // From the node's height, or a point in the air would see over the walls.
    end.position.z = std::min(point.z, vertices_[entry->second].position.z + graph_.agent.step);
    if (isClear(end.position, entry->second)) end.vertices.push_back(entry->second);
  }
  return end;
}

PathFinder::End PathFinder::endAt(const PathEnd& place,
                                  const std::vector<std::vector<std::uint32_t>>& byPolygon) const {
  std::optional<std::uint32_t> sector;
  if (!place.sector.empty()) {
    sector = static_cast<std::uint32_t>(std::ranges::find(sectorNames_, place.sector) - sectorNames_.begin());
  }
  // The point may be anywhere in the agent's body. Failing that it is in the air, as starts often are.
  const Vec3 point = frame_.toWorking(place.point);
  const End end = endNear(point, graph_.agent.height + graph_.agent.step, sector, byPolygon);
  return end.polygon != kNoNode || !end.vertices.empty() ? end : endNear(point, kWorldLimit, sector, byPolygon);
}

std::optional<Path> PathFinder::find(const PathEnd& from, const PathEnd& to) const {
  const End start = endAt(from, departures_);
  const End goal = endAt(to, arrivals_);
  const bool straight = start.polygon != kNoNode && start.polygon == goal.polygon &&
                        (radius_ == graph_.agent.radius ||
                         clearance(start.position, goal.position, vertices_[start.polygon].sector) >= radius_);
  struct Label {
    double cost = kInfinity;
    std::uint32_t before = kNoNode;
    const Arc* arc = nullptr;
  };
  std::vector<Label> labels(vertices_.size());
  std::priority_queue<std::pair<double, std::uint32_t>, std::vector<std::pair<double, std::uint32_t>>, std::greater<>>
      open;
  for (const std::uint32_t vertex : start.vertices) {
    labels[vertex].cost = costOfWalk(start.position, vertices_[vertex].position, start.polygon);
    open.emplace(labels[vertex].cost, vertex);
  }
  Label best{.cost = straight ? costOfWalk(start.position, goal.position, start.polygon) : kInfinity};
  while (!open.empty() && open.top().first < best.cost) {
    const auto [cost, vertex] = open.top();
    open.pop();
    if (cost > labels[vertex].cost) continue;
    if (std::ranges::find(goal.vertices, vertex) != goal.vertices.end()) {
      const double total = cost + costOfWalk(vertices_[vertex].position, goal.position, goal.polygon);
      if (total < best.cost) best = {total, vertex, nullptr};
    }
    for (const Arc& arc : vertices_[vertex].arcs) {
      if (cost + arc.cost >= labels[arc.to].cost) continue;
      labels[arc.to] = {cost + arc.cost, vertex, &arc};
      open.emplace(cost + arc.cost, arc.to);
    }
  }
  if (best.before == kNoNode) {
    if (!straight) return std::nullopt;
    const std::vector points{frame_.toFile(start.position), frame_.toFile(goal.position)};
    return Path{points,
                {},
                best.cost * frame_.unitsPerMetre,
                lengthOf(points),
                {{0, sectorNames_[vertices_[start.polygon].sector]}}};
  }
  std::vector<const Arc*> arcs;
  std::uint32_t first = best.before;
  for (; labels[first].arc != nullptr; first = labels[first].before) arcs.push_back(labels[first].arc);
  std::ranges::reverse(arcs);
  Path path = pathAlong(start, first, arcs, goal);
  path.cost = best.cost * frame_.unitsPerMetre;
  return path;
}

Path PathFinder::pathAlong(const End& start, std::uint32_t first, const std::vector<const Arc*>& arcs,
                           const End& goal) const {
  Path path{.points = {start.position}, .sectors = {{0, sectorNames_[vertices_[first].sector]}}};
  const auto add = [&](Vec3 point) {
    path.length += distance(path.points.back(), point) * frame_.unitsPerMetre;
    if (point != path.points.back()) path.points.push_back(point);
  };
  add(vertices_[first].position);
  std::uint32_t at = first;
  for (const Arc* arc : arcs) {
    const std::size_t before = path.points.size() - 1;
    if (arc->followsEdge) std::ranges::for_each(travelled(graph_, graph_.nodes[at], *arc->edge), add);
    const bool warps = arc->followsEdge && arc->edge->action && arc->edge->action->warp;
    const bool enters = warps || vertices_[at].sector != vertices_[arc->to].sector;
    at = arc->to;
    if (warps) path.points.push_back(vertices_[at].position);
    add(vertices_[at].position);
    if (enters) path.sectors.emplace_back(path.points.size() - 1, sectorNames_[vertices_[at].sector]);
    if (arc->edge == nullptr || arc->edge->type <= EdgeType::kSlope) continue;
    if (path.steps.empty() || !continues(path.steps.back(), *arc->edge, before)) {
      path.steps.push_back({arc->edge, before, 0});
    }
    path.steps.back().last = path.points.size() - 1;
  }
  add(goal.position);
  for (Vec3& point : path.points) point = frame_.toFile(point);
  return path;
}

}  // namespace navbake
