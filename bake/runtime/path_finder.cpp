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

PathFinder::PathFinder(const Graph& graph, double radius)
    : frame_(graph.frame),
      graph_(inFrame(graph, kWorkingFrame)),
      radius_(std::max(radius, graph.agent.radius)),
      borders_(graph_.boundary),
      polygons_(BoxTree::of(graph_.nodes,
                            [](const Node& node) {
                              return node.polygon.empty() ? Box3{node.position, node.position}
                                                          : boxAround(node.polygon);
                            })),
      hasPolygons_(std::ranges::any_of(graph_.nodes, [](const Node& node) { return !node.polygon.empty(); })),
      arrivals_(graph_.nodes.size()),
      departures_(graph_.nodes.size()) {
  const bool wide = radius_ > graph_.agent.radius;
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    const Node& node = graph_.nodes[id];
    Vertex& vertex = vertices_.emplace_back(Vertex{node.position, {}});
    for (const Edge& edge : node.edges) {
      const bool fits = !wide || edge.size.value_or(0) >= radius_ - 1e-9;
      if (fits && !edge.leavesSector() && edge.type != EdgeType::kGrenade) {
        vertex.arcs.push_back({edge.to, edge.cost, &edge, true});
      }
    }
    if (const NodeId polygon = node.polygon.empty() ? polygonAt(node.position) : id; polygon != kNoNode) {
      arrivals_[polygon].push_back(id);
      departures_[polygon].push_back(id);
    }
  }
  if (wide) addGates();
}

double PathFinder::clearance(Vec3 from, Vec3 to) const {
  // With no ground to follow, a border counts if it is no steeper above or below than a stair.
  const double gap = floorGapOf(graph_.agent);
  const auto counts = [&](const Pinch& pinch) {
    return std::abs(pinch.onBorder.z - pinch.onLeg.z) <= std::max(gap, graph_.agent.step + pinch.clearance);
  };
  const double cap = 2 * radius_;
  return borders_.narrowest(from, to, cap, gap + cap, counts).clearance;
}

NodeId PathFinder::polygonAt(Vec3 feet) const {
  NodeId best = kNoNode;
  double top = -kInfinity;
  // The highest under the point, which may be anywhere in the agent's body.
  const double lowest = feet.z - graph_.agent.height - graph_.agent.step;
  const double highest = feet.z + floorGapOf(graph_.agent);
  polygons_.forEach(column(Box2{plan(feet), plan(feet)}.grown(kRounding), lowest, highest), [&](NodeId id) {
    const std::vector<Vec3>& polygon = graph_.nodes[id].polygon;
    if (polygon.empty()) return;
    const double outside = distance(nearestInConvex(polygon, plan(feet)), plan(feet));
    const double height = fanHeight(polygon, plan(feet));
    if (outside > kRounding || height < lowest || height > highest || height - outside <= top) return;
    best = id;
    top = height - outside;
  });
  return best;
}

/// Points with room enough on the side that two polygons share: the roomiest, and the two outermost.
std::vector<Vec3> PathFinder::gatesBetween(const Node& from, const Node& to) const {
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
  const auto room = [&](double t) { return clearance(mix(a, b, t), mix(a, b, t)); };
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
      if (!isOnFoot(edge.type) || edge.leavesSector()) continue;
      const double mean = (graph_.nodes[id].multiplier + graph_.nodes[edge.to].multiplier) / 2;
      for (const Vec3 gate : gatesBetween(graph_.nodes[id], graph_.nodes[edge.to])) {
        const auto before = static_cast<std::uint32_t>(vertices_.size());
        vertices_.push_back({gate, {{before + 1, std::max(0.0, edge.cost - mean * edge.length), &edge, false}}});
        vertices_.push_back({gate, {}});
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
        if (from != to && clearance(a, b) >= radius_) vertices_[from].arcs.push_back({to, costOfWalk(a, b, polygon)});
      }
    }
  }
}

double PathFinder::costOfWalk(Vec3 from, Vec3 to, NodeId polygon) const {
  return distance(from, to) * (polygon == kNoNode ? 1 : graph_.nodes[polygon].multiplier);
}

PathFinder::End PathFinder::endAt(Vec3 point, const std::vector<std::vector<std::uint32_t>>& byPolygon) const {
  End end{point, polygonAt(point), {}};
  if (end.polygon != kNoNode) end.position.z = fanHeight(graph_.nodes[end.polygon].polygon, plan(point));
  // A point that is nearer to a wall than the radius may be left, but not by going nearer still.
  const double needed = std::max(std::min(radius_, clearance(end.position, end.position)) - kRounding, kRounding / 100);
  const auto isClear = [&](std::uint32_t vertex) {
    const Vec3 at = vertices_[vertex].position;
    return clearance(end.position, at) >= needed && (radius_ == graph_.agent.radius || clearance(at, at) >= radius_);
  };
  if (end.polygon != kNoNode) {
    for (const std::uint32_t vertex : byPolygon[end.polygon]) {
      if (radius_ == graph_.agent.radius || isClear(vertex)) end.vertices.push_back(vertex);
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
    if (hasPolygons_ && outside > 2 * graph_.agent.radius) continue;
    const Vec3 way = node.position - point;
    if (std::abs(way.z) <= graph_.agent.height + length(plan(way))) {
      near.emplace_back(length(plan(way)) + 3 * std::abs(way.z), id);
    }
  }
  const auto tried = near.begin() + static_cast<std::ptrdiff_t>(std::min(near.size(), kMostTried));
  std::ranges::partial_sort(near, tried);
  const auto found = std::find_if(near.begin(), tried, [&](const auto& entry) { return isClear(entry.second); });
  if (found != tried) end.vertices.push_back(found->second);
  return end;
}

std::optional<Path> PathFinder::find(Vec3 from, Vec3 to) const {
  const End start = endAt(frame_.toWorking(from), departures_);
  const End goal = endAt(frame_.toWorking(to), arrivals_);
  const bool straight = start.polygon != kNoNode && start.polygon == goal.polygon &&
                        (radius_ == graph_.agent.radius || clearance(start.position, goal.position) >= radius_);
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
    return Path{{frame_.toFile(start.position), frame_.toFile(goal.position)}, {}, best.cost * frame_.unitsPerMetre};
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
  Path path{{start.position}, {}, 0};
  const auto add = [&](Vec3 point) {
    if (point != path.points.back()) path.points.push_back(point);
  };
  add(vertices_[first].position);
  std::uint32_t at = first;
  for (const Arc* arc : arcs) {
    const std::size_t before = path.points.size() - 1;
    if (arc->followsEdge) std::ranges::for_each(travelled(graph_, graph_.nodes[at], *arc->edge), add);
    at = arc->to;
    add(vertices_[at].position);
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
