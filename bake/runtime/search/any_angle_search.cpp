#include "bake/runtime/search/any_angle_search.h"

#include <numbers>

#include "bake/runtime/search/corridor_search.h"

namespace navbake::runtime {
namespace {

/// Directions less than this far apart are one, in radians.
constexpr double kSameDirection = 1e-9;

bool turnsLeft(Vec2 from, Vec2 to) { return cross(from, to) > kSameDirection * std::abs(dot(from, to)); }

/// The mean length of the straight lines across a convex ring.
double meanWidthOf(std::span<const Vec3> ring) {
  double perimeter = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) perimeter += distance(ring[i], ring[nextIndex(i, ring.size())]);
  return perimeter > 0 ? std::numbers::pi * std::abs(signedArea(ring)) / perimeter : 0;
}

/// The side that leads to the next polygon round the corner at which `corner` begins.
SideId sideRound(const Mesh& mesh, SideId corner, bool leftward) {
  return leftward ? mesh.sides[corner].previous : corner;
}

/// That polygon's own side that begins there, or kNone.
SideId cornerRound(const Mesh& mesh, SideId corner, bool leftward) {
  const SideId twin = mesh.sides[sideRound(mesh, corner, leftward)].twin;
  return leftward || twin == kNone ? twin : mesh.sides[twin].next;
}

}  // namespace

void AnyAngleSearch::begin(const Query& query) {
  query_ = &query;
  mesh_ = &query.filter.mesh();
  best_.reset(1 + mesh_->juts.size() + mesh_->sides.size() + 2 * query.filter.store().nodes.size());
  surroundings_.reset(mesh_->juts.size());
  states_.clear();
  open_.clear();
  goal_ = kNone;
  look(record({.root = query.start.place.position}), query.start.place.polygon, kNone, {}, {});
}

double AnyAngleSearch::tollOf(SideId side) const {
  const QueryFilter& filter = query_->filter;
  const PolygonId beyond = mesh_->sides[side].beyond;
  const double dearer = filter.rateIn(beyond) - filter.plainRate();
  return filter.tollOf(side).cost + (dearer > 0 ? dearer * meanWidthOf(mesh_->ring(beyond)) : 0);
}

bool AnyAngleSearch::isGatepost(SideId corner) {
  Surroundings& known = surroundings_[mesh_->sides[corner].vertex];
  for (const bool leftward : {true, false}) {
    for (SideId at = corner; known == Surroundings::kUnknown;) {
      const SideId side = sideRound(*mesh_, at, leftward);
      at = cornerRound(*mesh_, at, leftward);
      if (at != kNone && (tollOf(side) > 0 || tollOf(mesh_->sides[side].twin) > 0)) known = Surroundings::kTolled;
      if (at == kNone || at == corner) break;
    }
  }
  if (known == Surroundings::kUnknown) known = Surroundings::kFree;
  return known == Surroundings::kTolled;
}

std::size_t AnyAngleSearch::labelOf(const State& state) const {
  const std::size_t corners = 1 + mesh_->juts.size();
  const std::size_t nodes = corners + mesh_->sides.size();
  if (state.kind == Kind::kCorner) return 1 + std::size_t{mesh_->sides[state.at].vertex};
  if (state.kind == Kind::kGatepost) return corners + state.at;
  return state.kind == Kind::kGoal ? 0 : nodes + 2 * std::size_t{state.at} + (state.kind == Kind::kLanding ? 1 : 0);
}

std::uint32_t AnyAngleSearch::record(const State& state) {
  states_.push_back(state);
  return static_cast<std::uint32_t>(states_.size() - 1);
}

void AnyAngleSearch::offer(const State& state) {
  double& best = best_[labelOf(state)].cost;
  if (state.cost >= best * (1 - 1e-12) - 1e-9) return;
  best = state.cost;
  open_.push(state.cost + query_->estimate(state.root), record(state));
}

/// Takes in what the root of a state sees of a polygon, between two directions.
void AnyAngleSearch::look(std::uint32_t index, PolygonId polygon, SideId entry, Vec2 right, Vec2 left) {
  const State from = states_[index];
  const Layout& layout = query_->filter.layout();
  const auto see = [&](Vec3 point, Kind kind, std::uint32_t at) {
    const Vec2 way = plan(point - from.root);
    if (turnsLeft(way, right) || turnsLeft(left, way)) return;
    if (kind == Kind::kCorner && isGatepost(at)) kind = Kind::kGatepost;
    if (kind == Kind::kCorner && !mesh_->juts[mesh_->sides[at].vertex]) return;
    offer({point, from.cost + query_->filter.plainRate() * distance(from.root, point), way, {}, at, index, {}, kind});
  };
  if (polygon == query_->goal.place.polygon) see(query_->goal.place.position, Kind::kGoal, 0);
  for (const NodeId node : layout.linkStartsIn[polygon]) see(layout.places[node].position, Kind::kLinkStart, node);
  for (SideId side = mesh_->polygons[polygon].firstSide; side < mesh_->polygons[polygon].endSide; ++side) {
    if (side == entry) continue;
    see(mesh_->corners[side], Kind::kCorner, side);
    if (mesh_->sides[side].beyond != kNone) passThrough(from, index, side, right, left);
  }
}

void AnyAngleSearch::passThrough(const State& from, std::uint32_t index, SideId side, Vec2 right, Vec2 left) {
  const Vec2 root = plan(from.root);
  const Vec2 start = mesh_->rightOf(side) - root;
  const Vec2 along = mesh_->leftOf(side) - mesh_->rightOf(side);
  State wedge{from.root,
              from.cost,
              start,
              mesh_->leftOf(side) - root,
              mesh_->sides[side].twin,
              index,
              {Hop::Kind::kSide, side},
              Kind::kWedge};
  if (!narrow(wedge.right, wedge.left, right, left)) return;
  wedge.cost += tollOf(side);
  if (wedge.cost == kInfinity) return;
  const auto fractionAt = [&](Vec2 direction) {
    const double closing = cross(direction, along);
    return closing > 0 ? std::clamp(cross(start, direction) / closing, 0.0, 1.0) : 0.0;
  };
  const Vec2 goal = plan(query_->goal.place.position);
  const double best = mesh_->bestCrossing(side, root, goal);
  const Vec2 gate = start + along * std::max(fractionAt(wedge.right), std::min(best, fractionAt(wedge.left)));
  const double straight = length(gate) + distance(root + gate, goal);
  open_.push(wedge.cost + query_->estimate.givenStraight(from.root, straight), record(wedge));
}

/// Goes round a corner from polygon to polygon. A shortest path bends there only toward what the corner hid.
void AnyAngleSearch::turnCorner(std::uint32_t index, bool leftward) {
  State state = states_[index];
  const Vec2 onward = std::exchange(state.right, {});
  const SideId first = state.at;
  bool hidden = onward == Vec2{};
  for (SideId corner = first;;) {
    const SideId side = sideRound(*mesh_, corner, leftward);
    const Vec2 rim = (leftward ? mesh_->rightOf(side) : mesh_->leftOf(side)) - plan(state.root);
    const bool begins = !hidden && (leftward ? turnsLeft(onward, rim) : turnsLeft(rim, onward));
    hidden = hidden || begins;
    if (hidden) {
      look(index, mesh_->polygonOf(corner), kNone, begins && leftward ? onward : Vec2{},
           begins && !leftward ? onward : Vec2{});
    }
    corner = cornerRound(*mesh_, corner, leftward);
    if (corner == kNone || corner == first) return;
    index = record({state.root, state.cost, {}, {}, corner, index, {Hop::Kind::kSide, side}, Kind::kTrail});
  }
}

void AnyAngleSearch::leaveGatepost(std::uint32_t index) {
  const State state = states_[index];
  look(index, mesh_->polygonOf(state.at), kNone, {}, {});
  for (const bool leftward : {true, false}) {
    const SideId side = sideRound(*mesh_, state.at, leftward);
    const SideId corner = cornerRound(*mesh_, state.at, leftward);
    if (corner == kNone || tollOf(side) == kInfinity) continue;
    offer({state.root, state.cost + tollOf(side), {}, {}, corner, index, {Hop::Kind::kSide, side}, Kind::kGatepost});
  }
}

void AnyAngleSearch::followLinks(std::uint32_t index) {
  const QueryFilter& filter = query_->filter;
  const double cost = states_[index].cost;
  filter.store().forEachEdge(states_[index].at, [&](EdgeId edge) {
    if (!filter.layout().isLink[edge] || filter.costOf(edge) == kInfinity) return;
    const NodeId to = filter.store().arcs[edge].to;
    offer({filter.layout().places[to].position,
           cost + filter.costOf(edge),
           {},
           {},
           to,
           index,
           {Hop::Kind::kEdge, edge},
           Kind::kLanding});
  });
}

void AnyAngleSearch::expand(std::uint32_t index) {
  const State state = states_[index];
  if (state.kind == Kind::kWedge) {
    look(index, mesh_->polygonOf(state.at), state.at, state.right, state.left);
  } else if (state.kind == Kind::kCorner) {
    turnCorner(index, true);
    turnCorner(index, false);
  } else if (state.kind == Kind::kGatepost) {
    leaveGatepost(index);
  } else if (state.kind == Kind::kGoal) {
    goal_ = index;
  } else {
    followLinks(index);
    const PolygonId polygon = query_->filter.layout().places[state.at].polygon;
    if (state.kind == Kind::kLanding && polygon != kNone) look(index, polygon, kNone, {}, {});
  }
}

bool AnyAngleSearch::advance(std::size_t& budget) {
  // A hand-edited mesh may fold back on itself. The corridor search has an answer by then.
  const std::size_t mostStates = std::min<std::size_t>(512 * mesh_->sides.size() + 65536, 1U << 24U);
  while (!open_.empty() && goal_ == kNone && states_.size() < mostStates) {
    if (budget == 0) return false;
    const std::uint32_t index = open_.pop();
    if (states_[index].kind != Kind::kWedge && states_[index].cost > best_[labelOf(states_[index])].cost) continue;
    --budget;
    expand(index);
  }
  return true;
}

bool AnyAngleSearch::take(Route& route) {
  if (goal_ == kNone) return false;
  route.complete = true;
  route.end = query_->goal.place.position;
  route.hops.clear();
  for (std::uint32_t index = goal_; index != kNone; index = states_[index].before) {
    route.hops.push_back(states_[index].by);
  }
  std::ranges::reverse(route.hops);
  listNodes(*query_, route);
  return true;
}

}  // namespace navbake::runtime
