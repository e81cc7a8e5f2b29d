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
  std::vector<Vec3> route;
  route.reserve(edge.vias.size() + 2);
  route.push_back(from.position);
  route.insert(route.end(), edge.vias.begin(), edge.vias.end());
  const Vec3 end = graph.nodes.at(edge.to).position;
  const std::optional<Transform> warp = edge.action ? edge.action->warp : std::nullopt;
  route.push_back(warp ? warp->inverse()(end) : end);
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

Graph inFrame(Graph graph, const Frame& frame) {
  const auto convert = [&](Vec3& point) { point = frame.toFile(graph.frame.toWorking(point)); };
  const double scale = frame.unitsPerMetre / graph.frame.unitsPerMetre;
  const auto resize = [&](std::optional<double>& size) {
    if (size) *size *= scale;
  };
  const auto convertAction = [&](Action& action) {
    if (action.launch) convert(action.launch->velocity);
    if (action.bounce) convert(action.bounce->velocity);
    if (action.warp) {
      const Transform change = Transform::of([&](Vec3 p) { return frame.toFile(graph.frame.toWorking(p)); });
      action.warp = change * *action.warp * change.inverse();
    }
    resize(action.height);
    resize(action.depth);
    resize(action.margin);
    if (action.slide) convert(*action.slide);
    for (Obstacle& obstacle : action.obstacles) {
      if (obstacle.move) convert(*obstacle.move);
    }
  };
  for (Node& node : graph.nodes) {
    convert(node.position);
    resize(node.size);
    for (Vec3& corner : node.polygon) convert(corner);
    for (Vec3& corner : node.domain) convert(corner);
    for (Edge& edge : node.edges) {
      for (Vec3& via : edge.vias) convert(via);
      edge.length *= scale;
      edge.cost *= scale;
      resize(edge.size);
      resize(edge.headroom);
      if (edge.action) convertAction(edge.action.edit());
    }
  }
  for (Border& border : graph.boundary) {
    convert(border.from);
    convert(border.to);
  }
  for (SurfaceCell& cell : graph.surface) std::ranges::for_each(cell.corners, convert);
  for (Cover& cover : graph.cover) {
    convert(cover.position);
    cover.facing = Frame{frame.up, 1}.toFile(Frame{graph.frame.up, 1}.toWorking(cover.facing));
    if (cover.lookLeft) convert(*cover.lookLeft);
    if (cover.lookRight) convert(*cover.lookRight);
  }
  graph.frame = frame;
  return graph;
}

std::vector<std::span<const Graph>> levelsOf(std::span<const Graph> graphs) {
  std::vector<std::span<const Graph>> levels;
  while (!graphs.empty()) {
    const auto isOther = [&](const Graph& graph) {
      return graph.method != graphs[0].method || graph.agent.name != graphs[0].agent.name;
    };
    levels.emplace_back(graphs.begin(), std::ranges::find_if(graphs, isOther));
    graphs = graphs.subspan(levels.back().size());
  }
  return levels;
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

std::vector<std::vector<NodeRun>> renumberedSight(std::span<const Node> nodes, std::span<const NodeId> numbers,
                                                  std::size_t count) {
  std::vector<std::vector<NodeId>> later(count);
  for (NodeId id = 0; id < nodes.size(); ++id) {
    for (const auto [first, size] : nodes[id].sees) {
      for (const NodeId other : numbers.subspan(first, size)) {
        const auto [lower, higher] = std::minmax(numbers[id], other);
        if (higher != kNoNode) later[lower].push_back(higher);
      }
    }
  }
  std::vector<std::vector<NodeRun>> sight;
  sight.reserve(count);
  for (std::vector<NodeId>& list : later) {
    std::ranges::sort(list);
    sight.push_back(runsOf(std::exchange(list, {})));
  }
  return sight;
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

std::size_t edgeCount(const Graph& graph) {
  std::size_t count = 0;
  for (const Node& node : graph.nodes) count += node.edges.size();
  return count;
}

}  // namespace navbake
