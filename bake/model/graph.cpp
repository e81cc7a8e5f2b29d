#include "bake/model/graph.h"

#include <array>

#include "bake/core/text.h"
#include "bake/core/union_find.h"

namespace navbake {
namespace {

constexpr const char* kRoutingKey = "routing";
constexpr const char* kByCorners = "corners";
constexpr const char* kAlongEdges = "edges";

}  // namespace

Routing routingOf(const Graph& graph) {
  // Version 0.1 did not write the setting, and left it to the method's name.
  const std::string word = propertyOf(graph.settings, kRoutingKey).value_or("");
  if (word.empty() ? graph.method == "visibility" : word == kByCorners) return Routing::kByCorners;
  if (word.empty() ? graph.method == "waypoints" : word == kAlongEdges) return Routing::kAlongEdges;
  return Routing::kOverGround;
}

void setRouting(Graph& graph, Routing routing) {
  if (routing != Routing::kOverGround) {
    graph.settings[kRoutingKey] = routing == Routing::kByCorners ? kByCorners : kAlongEdges;
  }
}

std::string_view nameOf(BorderKind kind) { return kind == BorderKind::kWall ? "wall" : "ledge"; }

std::vector<Vec3> routeOf(const Graph& graph, const Node& from, const Edge& edge) {
  return routeBetween(from.position, edge, graph.nodes.at(edge.to).position);
}

std::vector<Vec3> routeBetween(Vec3 from, const Edge& edge, Vec3 to) {
  std::vector<Vec3> route;
  route.reserve(edge.vias.size() + 2);
  route.push_back(from);
  route.insert(route.end(), edge.vias.begin(), edge.vias.end());
  const std::optional<Transform> warp = edge.action ? edge.action->warp : std::nullopt;
  route.push_back(warp ? warp->inverse()(to) : to);
  return route;
}

std::optional<std::size_t> reverseOf(const Graph& graph, NodeId from, const Edge& edge) {
  if (edge.leavesSector()) return std::nullopt;
  const std::vector<Edge>& edges = graph.nodes.at(edge.to).edges;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge& back = edges[i];
    if (back.to == from && back.type == edge.type && !back.leavesSector() &&
        std::ranges::equal(back.vias.begin(), back.vias.end(), edge.vias.rbegin(), edge.vias.rend())) {
      return i;
    }
  }
  return std::nullopt;
}

double lengthOf(std::span<const Vec3> route) {
  double total = 0;
  for (std::size_t i = 1; i < route.size(); ++i) total += distance(route[i - 1], route[i]);
  return total;
}

std::vector<Vec3> travelled(const Graph& graph, const Node& from, const Edge& edge) {
  return travelledBy(edge, routeOf(graph, from, edge), graph.frame.toFile({0, 0, -graph.agent.gravity}));
}

std::vector<Vec3> travelledBy(const Edge& edge, std::vector<Vec3> route, Vec3 fall) {
  if (!edge.action) return route;
  if (!edge.action->bounce || route.size() < 3) return travelled(std::move(route), edge.action->launch, fall);
  const Vec3 landing = route.back();
  route.pop_back();
  route = travelled(std::move(route), edge.action->launch, fall);
  route.push_back(landing);
  return travelled(std::move(route), edge.action->bounce, fall);
}

std::vector<Vec3> travelled(std::vector<Vec3> route, const std::optional<Launch>& launch, Vec3 fall) {
  constexpr int kChords = 24;

  if (!launch || route.size() < 2) return route;
  const Vec3 landing = route.back();
  route.pop_back();
  const Vec3 takeOff = route.back();
  for (int i = 1; i < kChords; ++i) {
    route.push_back(pointInFlight(takeOff, launch->velocity, fall, launch->time * i / kChords));
  }
  route.push_back(landing);
  return route;
}

namespace {

class FrameChange {
 public:
  FrameChange(const Frame& from, const Frame& to)
      : from_(from), to_(to), scale_(to.unitsPerMetre / from.unitsPerMetre) {}

  void operator()(Vec3& point) const { point = to_.toFile(from_ == kWorkingFrame ? point : from_.toWorking(point)); }
  void operator()(double& size) const { size *= scale_; }
  void operator()(Launch& launch) const { (*this)(launch.velocity); }
  void operator()(Obstacle& obstacle) const { (*this)(obstacle.move); }
  void operator()(Border& border) const { each(border.from, border.to); }
  void operator()(SurfaceCell& cell) const { (*this)(cell.corners); }
  void operator()(Node& node) const { each(node.position, node.size, node.polygon, node.domain, node.edges); }

  void operator()(Transform& warp) const {
    const Transform change = Transform::of([&](Vec3 p) { return to_.toFile(from_.toWorking(p)); });
    warp = change * warp * change.inverse();
  }

  void operator()(Edge& edge) const {
    each(edge.vias, edge.length, edge.cost, edge.size, edge.headroom);
    if (!edge.action) return;
    Action& action = edge.action.edit();
    each(action.launch, action.bounce, action.warp, action.height, action.depth, action.margin, action.slide,
         action.obstacles);
  }

  void operator()(Cover& cover) const {
    each(cover.position, cover.lookLeft, cover.lookRight);
    cover.facing = Frame{to_.up, 1}.toFile(Frame{from_.up, 1}.toWorking(cover.facing));
  }

  template <class T>
  void operator()(std::optional<T>& value) const {
    if (value) (*this)(*value);
  }

  template <class T>
  void operator()(std::vector<T>& items) const {
    for (T& item : items) (*this)(item);
  }

  template <class... Values>
  void each(Values&... values) const {
    ((*this)(values), ...);
  }

 private:
  Frame from_;
  Frame to_;
  double scale_;
};

}  // namespace

void changeFrame(Node& node, const Frame& from, const Frame& to) { FrameChange(from, to)(node); }

void changeFrame(Edge& edge, const Frame& from, const Frame& to) { FrameChange(from, to)(edge); }

Graph inFrame(Graph graph, const Frame& frame) {
  FrameChange(graph.frame, frame).each(graph.nodes, graph.boundary, graph.surface, graph.cover);
  graph.frame = frame;
  return graph;
}

std::vector<std::span<const Graph>> levelsOf(std::span<const Graph> graphs) {
  return levelsAmong(graphs, std::identity());
}

Graph joinedGraph(std::span<const Graph> sectors) {
  Graph whole{.method = sectors[0].method, .agent = sectors[0].agent, .frame = sectors[0].frame};
  std::map<std::string, NodeId> firsts;
  NodeId total = 0;
  for (const Graph& graph : sectors) {
    firsts.try_emplace(graph.sector, total);
    total += static_cast<NodeId>(graph.nodes.size());
  }
  whole.nodes.reserve(total);
  for (const Graph& graph : sectors) {
    const auto own = static_cast<NodeId>(whole.nodes.size());
    for (const Node& node : graph.nodes) {
      for (NodeRun& run : whole.nodes.emplace_back(node).sees) run.first += own;
      for (Edge& edge : whole.nodes.back().edges) {
        edge.to += edge.leavesSector() ? firsts[edge.sector] : own;
        edge.sector.clear();
      }
    }
  }
  return whole;
}

std::vector<NodeRun> runsOf(std::span<const NodeId> nodes) {
  std::vector<NodeRun> runs;
  for (const NodeId node : nodes) {
    if (runs.empty() || runs.back().first + runs.back().count != node) runs.push_back({node, 0});
    ++runs.back().count;
  }
  return runs;
}

std::vector<std::vector<NodeId>> componentsOf(const Graph& graph) {
  UnionFind components(graph.nodes.size());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    for (const Edge& edge : graph.nodes[id].edges) {
      if (!edge.leavesSector() && carriesAgent(edge.type)) components.join(id, edge.to);
    }
  }
  return components.sets();
}

Box3 boundsOf(const Graph& graph) {
  Box3 bounds;
  for (const Node& node : graph.nodes) {
    bounds.add(node.position);
    for (const Vec3 corner : node.polygon) bounds.add(corner);
    for (const Vec3 corner : node.domain) bounds.add(corner);
  }
  return bounds;
}

std::size_t edgeCount(const Graph& graph) { return totalSize(graph.nodes, &Node::edges); }

}  // namespace navbake
