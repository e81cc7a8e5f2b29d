#include <algorithm>

#include "bake/runtime/search/smooth.h"

namespace navbake::runtime {
namespace {

/// Where a straight walk ends, if it keeps to plain, level ground of one cost.
std::optional<Place> walkEvenly(const QueryFilter& filter, const Place& from, Vec3 to) {
  const Mesh& mesh = filter.mesh();
  const auto isEven = [&](PolygonId id) {
    return mesh.polygons[id].level && mesh.polygons[id].ground == EdgeType::kWalk &&
           filter.rateIn(id) == filter.plainRate() && filter.mayCutAcross(id) &&
           std::abs(mesh.ring(id)[0].z - to.z) < 0.02;
  };
  if (from.polygon == kNone || !isEven(from.polygon)) return std::nullopt;
  // A little short, since a bend lies on the outline.
  const Vec2 end = plan(to) + normalized(plan(from.position - to)) * (3 * kFileRounding);
  const PolygonId last = mesh.trace(from, end, [&](SideId side) {
    return filter.tollOf(side).isFree() && filter.tollOf(mesh.sides[side].twin).isFree() &&
           isEven(mesh.sides[side].beyond);
  });
  return last == kNone ? std::nullopt : std::optional(Place{to, last});
}

void slideLink(const QueryFilter& filter, const PathLink& link, Vec3 half, Path& path) {
  const Store& store = filter.store();
  std::vector<Vec3>& points = path.points;
  const Vec3 before = points[link.first - 1];
  const Vec3 after = points[link.last + 1];
  const auto walksWith = [&](double share) {
    return distance(before, points[link.first] + half * share) + distance(points[link.last] + half * share, after);
  };
  double best = 0;
  for (int round = 1; round <= 8; ++round) {
    const double step = 1.0 / (1 << round);
    best = std::ranges::min({best, best - step, best + step}, {}, walksWith);
  }
  const Vec3 shift = half * best;
  const double saving = walksWith(0) - walksWith(best);
  const auto joins = [&](NodeId node, Vec3 other) {
    const Place& own = filter.layout().places[node];
    const auto moved = walkEvenly(filter, own, own.position + shift);
    return moved && walkEvenly(filter, *moved, other);
  };
  if (saving <= 0 || !joins(store.edges[link.edge].from, before) || !joins(store.edges[link.edge].to, after)) return;
  const std::uint32_t sector = store.nodes[store.edges[link.edge].from].sector;
  for (std::size_t i = link.first; i < link.last; ++i) {
    if (filter.layout().meetsObstacle(points[i] + shift, points[i + 1] + shift, sector, false)) return;
  }
  for (std::size_t i = link.first; i <= link.last; ++i) points[i] = points[i] + shift;
  path.length -= saving;
  path.cost -= saving * filter.plainRate();
}

}  // namespace

void slideLinks(const QueryFilter& filter, Path& path) {
  const Store& store = filter.store();
  // A width is measured for the baked agent, and a cost area may lie across it.
  if (filter.layout().radius > 0) return;
  for (std::size_t i = 0; i < path.links.size(); ++i) {
    const PathLink& link = path.links[i];
    const StoredEdge& edge = store.edges[link.edge];
    if (edge.details == nullptr || !edge.details->action || edge.dynamicCost != 0) continue;
    const std::optional<Vec3>& half = edge.details->action->slide;
    const bool walksUp = link.first > (i == 0 ? 0 : path.links[i - 1].last);
    const bool walksOn = link.last < (i + 1 == path.links.size() ? path.points.size() - 1 : path.links[i + 1].first);
    if (half && walksUp && walksOn) slideLink(filter, link, store.frame.toWorking(*half), path);
  }
}

}  // namespace navbake::runtime
