#include "bake/tools/explain/frontier.h"

#include "bake/runtime/ground/locate.h"

namespace navbake {
namespace {

using runtime::PolygonId;

/// Spans are no longer than this, and start about this far apart, in metres.
constexpr double kLongestSpan = 10;
constexpr double kSpanSpacing = 0.25;

std::vector<bool> floodFrom(NodeId first, const runtime::Store& store, bool forward) {
  std::vector<std::pair<NodeId, NodeId>> steps;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    if (!carriesAgent(store.edges[edge].type)) continue;
    auto& [from, to] = steps.emplace_back(store.edges[edge].from, store.edges[edge].to);
    if (!forward) std::swap(from, to);
  }
  const runtime::Groups<NodeId> next(store.nodes.size(), steps);
  std::vector<bool> reached(store.nodes.size());
  reached[first] = true;
  for (std::vector<NodeId> waiting{first}; !waiting.empty();) {
    const NodeId node = waiting.back();
    waiting.pop_back();
    for (const NodeId other : next[node]) {
      if (!reached[other]) waiting.push_back(other);
      reached[other] = true;
    }
  }
  return reached;
}

}  // namespace

Frontier::Frontier(const NavGraph& graph, NodeId start, NodeId goal)
    : graph_(graph),
      goal_(graph.store().nodes[goal].position),
      reached_(floodFrom(start, graph.store(), true)),
      leadsToGoal_(floodFrom(goal, graph.store(), false)) {}

/// `pull` is how much it counts against a span to end far from the goal.
std::vector<Span> Frontier::spansTo(const std::vector<bool>& wanted, double pull) const {
  const runtime::Store& store = graph_.store();
  const runtime::Mesh& mesh = store.mesh;
  const auto rankOf = [&](const Span& span) { return distance(span.from, span.to) + pull * distance(span.to, goal_); };
  std::vector<Span> spans;
  std::vector<PolygonId> near;
  for (runtime::SideId side = 0; side < mesh.sides.size(); ++side) {
    const runtime::MeshFace& face = mesh.polygons[mesh.polygonOf(side)];
    const PolygonId beyond = mesh.sides[side].beyond;
    if (!reached_[face.node] || (beyond != runtime::kNone && reached_[mesh.polygons[beyond].node])) continue;
    near.clear();
    store.forEachPolygon(boxAround(mesh.pointOn(side, 0), mesh.pointOn(side, 1)).grown(kLongestSpan), face.sector,
                         [&](PolygonId id) {
                           if (wanted[mesh.polygons[id].node]) near.push_back(id);
                         });
    const int count =
        near.empty() ? 0 : 1 + static_cast<int>(distance(mesh.rightOf(side), mesh.leftOf(side)) / kSpanSpacing);
    for (int k = 0; k < count; ++k) {
      const Vec3 from = mesh.pointOn(side, (k + 0.5) / count);
      const auto spanTo = [&](PolygonId id) { return Span{from, mesh.placeIn(id, plan(from)).position, {}}; };
      Span span = spanTo(std::ranges::min(near, {}, [&](PolygonId id) { return rankOf(spanTo(id)); }));
      span.sector = store.sectorNames[face.sector];
      if (distance(span.from, span.to) <= kLongestSpan) spans.push_back(std::move(span));
    }
  }
  std::ranges::stable_sort(spans, {}, rankOf);
  return spans;
}

std::vector<Span> Frontier::spans() const {
  if (std::vector<Span> direct = spansTo(leadsToGoal_, 0.001); !direct.empty()) return direct;
  std::vector<bool> unreached = reached_;
  unreached.flip();
  return spansTo(unreached, 0.3);
}

std::vector<Vec3> Frontier::crossingOf(std::span<const Vec3> route) const {
  const runtime::Store& store = graph_.store();
  std::vector<Vec3> crossing;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (!isFinite(route[i - 1]) || !isFinite(route[i])) continue;
    const int count = 1 + static_cast<int>(distance(route[i - 1], route[i]) / 0.04);
    for (int k = 0; k <= count; ++k) {
      const Vec3 point = mix(route[i - 1], route[i], 1.0 * k / count);
      const PolygonId polygon = runtime::polygonUnderNode(store, point, runtime::kNone);
      const bool onReached = polygon != runtime::kNone && reached_[store.mesh.polygons[polygon].node];
      if (onReached) crossing.clear();
      crossing.push_back(polygon == runtime::kNone ? point : store.mesh.placeIn(polygon, plan(point)).position);
      if (polygon != runtime::kNone && !onReached) return crossing;
    }
  }
  return crossing;
}

std::string Frontier::sectorNear(Vec3 point) const {
  return graph_.locate({graph_.frame().toFile(point), {}}).value_or(Location{{}, graph_.store().sectorNames[0]}).sector;
}

}  // namespace navbake
