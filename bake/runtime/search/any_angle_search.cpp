#include "bake/runtime/search/any_angle_search.h"

#include "bake/runtime/search/corridor_search.h"

namespace navbake::runtime {
namespace {

/// Directions less than this far apart are one, in radians.
constexpr double kSameDirection = 1e-9;

/// Stairs are about this much longer than they look from above, for each metre that they rise. A link is let off as
/// much.
constexpr double kStairsExcess = 0.35;

/// In metres. What a path loses by keeping to fords goes with the square of this.
constexpr double kFordSpacing = 0.5;
constexpr double kMostFordsOnASide = 8192;
/// A root tries so many fords nearest to itself and to the goal, and as many over the rest of a long side, where legs
/// are long and so lose less.
constexpr int kFordsTried = 32;

bool turnsLeft(Vec2 from, Vec2 to) { return cross(from, to) > kSameDirection * std::abs(dot(from, to)); }

}  // namespace

void AnyAngleSearch::begin(const Query& query) {
  query_ = &query;
  mesh_ = &query.filter.mesh();
  best_.reset(1 + mesh_->sides.size() + 2 * query.filter.store().nodes.size());
  surroundings_.reset(mesh_->sides.size());
  lastWedges_.reset(mesh_->sides.size());
  states_.clear();
  open_.clear();
  goal_ = kNone;
  firstFords_.reset(mesh_->sides.size());
  fords_.assign(1, {});
  look(record({.root = query.start.place.position}), query.start.place.polygon, kNone, {}, {});
}

bool AnyAngleSearch::changesRate(SideId side) const {
  return query_->filter.rateIn(mesh_->sides[side].beyond) != query_->filter.rateIn(mesh_->polygonOf(side));
}

bool AnyAngleSearch::isGatepost(SideId corner) {
  Surroundings& known = surroundings_[mesh_->sides[corner].vertex];
  for (const bool leftward : {true, false}) {
    for (SideId at = corner; known == Surroundings::kUnknown;) {
      const SideId side = mesh_->sideRound(at, leftward);
      at = mesh_->cornerRound(at, leftward);
      if (at != kNone && (tollOf(side) > 0 || tollOf(mesh_->sides[side].twin) > 0 || changesRate(side))) {
        known = Surroundings::kTolled;
      }
      if (at == kNone || at == corner) break;
    }
  }
  if (known == Surroundings::kUnknown) known = Surroundings::kFree;
  return known == Surroundings::kTolled;
}

std::size_t AnyAngleSearch::labelOfCorner(SideId corner) {
  return 1 + std::size_t{isGatepost(corner) ? corner : mesh_->sides[corner].vertex};
}

bool AnyAngleSearch::isOutdone(Vec3 root, double cost, SideId side, double first, double last) {
  const double rate = query_->filter.rateIn(mesh_->polygonOf(side));
  // The wedge gains on a corner with each step away from it, so the furthest point decides.
  const auto leadsMoreCheaply = [&](SideId corner, double furthest) {
    const double known = best_.get(labelOfCorner(corner)).cost;
    if (known == kInfinity) return false;
    const Vec2 point = plan(mesh_->pointOn(side, furthest));
    return known + rate * distance(mesh_->rightOf(corner), point) <
           (cost + rate * distance(plan(root), point)) * (1 - 1e-6);
  };
  return leadsMoreCheaply(side, last) || leadsMoreCheaply(mesh_->sides[side].next, first);
}

bool AnyAngleSearch::isCovered(const State& wedge, const State& earlier) const {
  if (earlier.first > wedge.first || earlier.last < wedge.last) return false;
  // Where rounding has left a polygon not quite convex, a wedge could go round a corner for ever.
  if (earlier.root == wedge.root) return earlier.cost <= wedge.cost;
  if (fords_.size() == 1) return false;
  // Neighbouring fords send out wedges that cost much the same, and no corner outdoes them.
  const double rate = query_->filter.rateIn(mesh_->polygonOf(wedge.at));
  return std::ranges::all_of(std::array{wedge.first, wedge.last, (wedge.first + wedge.last) / 2}, [&](double fraction) {
    const Vec2 point = plan(mesh_->pointOn(wedge.at, fraction));
    return earlier.cost + rate * distance(plan(earlier.root), point) <=
           wedge.cost + rate * distance(plan(wedge.root), point);
  });
}

double AnyAngleSearch::partsOf(SideId side) const {
  return std::min(std::ceil(distance(mesh_->rightOf(side), mesh_->leftOf(side)) / kFordSpacing), kMostFordsOnASide);
}

bool AnyAngleSearch::isFordOutdone(const State& ford) const {
  const SideId side = ford.by.id;
  const SideId twin = mesh_->sides[side].twin;
  const double rate = query_->filter.rateIn(mesh_->sides[side].beyond);
  const double parts = partsOf(side);
  const double own = std::round(ford.by.fraction * parts);
  return std::ranges::any_of(std::array{own - 1, own + 1}, [&](double k) {
    const SideId gatepost = k <= 0 ? mesh_->sides[twin].next : twin;
    const double known = k > 0 && k < parts ? fords_[firstFords_.get(side) + static_cast<std::size_t>(k)].cost
                                            : best_.get(1 + std::size_t{gatepost}).cost;
    const Vec2 other = plan(mesh_->pointOn(side, std::clamp(k / parts, 0.0, 1.0)));
    return known + rate * distance(other, plan(ford.root)) < ford.cost;
  });
}

double& AnyAngleSearch::bestOf(const State& state) {
  if (state.kind == Kind::kFord) return fords_[state.at].cost;
  if (state.kind == Kind::kCorner) return best_[1 + std::size_t{mesh_->sides[state.at].vertex}].cost;
  if (state.kind == Kind::kGatepost) return best_[1 + std::size_t{state.at}].cost;
  if (state.kind == Kind::kGoal) return best_[0].cost;
  return best_[1 + mesh_->sides.size() + 2 * std::size_t{state.at} + (state.kind == Kind::kLanding ? 1 : 0)].cost;
}

std::uint32_t AnyAngleSearch::record(const State& state) {
  states_.push_back(state);
  return static_cast<std::uint32_t>(states_.size() - 1);
}

void AnyAngleSearch::offer(const State& state) {
  double& best = bestOf(state);
  if (state.cost >= best * (1 - 1e-12) - 1e-9) return;
  best = state.cost;
  // No shortest path bends at a corner that does not jut.
  if (state.kind == Kind::kCorner && !mesh_->sides[state.at].juts) return;
  open_.push(
      state.cost + query_->estimate.givenStraight(state.root, length(plan(query_->goal.place.position - state.root))),
      record(state));
}

/// Takes in what the root of a state sees of a polygon, between two directions.
void AnyAngleSearch::look(std::uint32_t index, PolygonId polygon, SideId entry, Vec2 right, Vec2 left) {
  const State from = states_[index];
  const Layout& layout = query_->filter.layout();
  const double rate = query_->filter.rateIn(polygon);
  const auto see = [&](Vec3 point, Kind kind, std::uint32_t at) {
    const Vec2 way = plan(point - from.root);
    if (turnsLeft(way, right) || turnsLeft(left, way)) return;
    if (kind == Kind::kCorner && isGatepost(at)) kind = Kind::kGatepost;
    offer({point, from.cost + rate * length(way), way, {}, at, index, {}, kind});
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
  const bool fords = changesRate(side);
  // The cheapest way may run along the cheap hand of a side, and then turn back across it.
  if (fords && right == Vec2{} && left == Vec2{}) {
    offerFords(from, index, side, 0, 1);
    return;
  }
  if (!narrow(wedge.right, wedge.left, right, left)) return;

  const auto fractionAt = [&](Vec2 direction) {
    const double closing = cross(direction, along);
    return closing > 0 ? std::clamp(cross(start, direction) / closing, 0.0, 1.0) : 0.0;
  };
  const double first = fractionAt(wedge.right);
  const double last = fractionAt(wedge.left);
  if (isOutdone(from.root, from.cost, side, first, last)) return;
  if (fords) {
    offerFords(from, index, side, first, last);
    return;
  }
  wedge.cost += tollOf(side);
  if (wedge.cost == kInfinity) return;

  wedge.first = static_cast<float>(1 - last);
  wedge.last = static_cast<float>(1 - first);
  std::uint32_t& earlier = lastWedges_[side];
  if (earlier != 0 && isCovered(wedge, states_[earlier])) return;
  earlier = static_cast<std::uint32_t>(states_.size());
  const Vec2 goal = plan(query_->goal.place.position);
  const Vec2 gate = start + along * std::max(first, std::min(mesh_->bestCrossing(side, root, goal), last));
  const double straight = length(gate) + distance(root + gate, goal);
  const double dearer = query_->filter.rateIn(mesh_->polygonOf(side)) - query_->filter.leastRate();
  const double sunk =
      dearer > 0 ? dearer * length(nearestOnSegment(Vec2{}, start + along * first, start + along * last)) : 0;
  open_.push(wedge.cost + sunk + query_->estimate.givenStraight(from.root, straight), record(wedge));
}

/// Offers the fords of a side that lie between two fractions. Its ends are gateposts.
void AnyAngleSearch::offerFords(const State& from, std::uint32_t index, SideId side, double first, double last) {
  const double cost = from.cost + tollOf(side);
  if (cost == kInfinity) return;
  const double rate = query_->filter.rateIn(mesh_->polygonOf(side));
  const double parts = partsOf(side);
  std::uint32_t& firstFord = firstFords_[side];
  if (firstFord == 0) {
    firstFord = static_cast<std::uint32_t>(fords_.size());
    fords_.resize(fords_.size() + static_cast<std::size_t>(parts) + 1);
  }
  const auto offerAt = [&](double number, double fraction) {
    if (fraction < first || fraction > last || fraction <= 0 || fraction >= 1) return;
    const Vec3 point = mesh_->pointOn(side, fraction);
    offer({.root = point,
           .cost = cost + rate * length(plan(point - from.root)),
           .at = firstFord + static_cast<std::uint32_t>(number),
           .before = index,
           .by = {Hop::Kind::kSide, side, static_cast<float>(fraction)},
           .kind = Kind::kFord});
  };
  const auto footOf = [&](Vec3 point) {
    return nearestFraction(plan(point), mesh_->rightOf(side), mesh_->leftOf(side));
  };
  const double byRoot = footOf(from.root);
  const double byGoal = footOf(query_->goal.place.position);
  const int stride = static_cast<int>(parts) / kFordsTried + 1;
  for (auto k = static_cast<int>(first * parts); k <= last * parts; ++k) {
    const bool near = 2 * std::min(std::abs(k - byRoot * parts), std::abs(k - byGoal * parts)) <= kFordsTried;
    if (near || k % stride == 0) offerAt(k, k / parts);
  }
  // An end of the path may be much nearer to the side than fords are to each other.
  offerAt(0, footOf(query_->start.place.position));
  offerAt(parts, byGoal);
}

/// Goes round a corner from polygon to polygon. A shortest path bends there only toward what the corner hid.
void AnyAngleSearch::turnCorner(std::uint32_t index, bool leftward) {
  State state = states_[index];
  const Vec2 onward = std::exchange(state.right, {});
  const SideId first = state.at;
  bool hidden = onward == Vec2{};
  for (SideId corner = first;;) {
    const SideId side = mesh_->sideRound(corner, leftward);
    const Vec2 spoke = (leftward ? mesh_->rightOf(side) : mesh_->leftOf(side)) - plan(state.root);
    const bool begins = !hidden && (leftward ? turnsLeft(onward, spoke) : turnsLeft(spoke, onward));
    hidden = hidden || begins;
    if (hidden) {
      look(index, mesh_->polygonOf(corner), kNone, begins && leftward ? onward : Vec2{},
           begins && !leftward ? onward : Vec2{});
    }
    corner = mesh_->cornerRound(corner, leftward);
    if (corner == kNone || corner == first) return;
    index = record({state.root, state.cost, {}, {}, corner, index, {Hop::Kind::kSide, side}, Kind::kTrail});
  }
}

void AnyAngleSearch::leaveGatepost(std::uint32_t index) {
  const State state = states_[index];
  look(index, mesh_->polygonOf(state.at), kNone, {}, {});
  for (const bool leftward : {true, false}) {
    const SideId side = mesh_->sideRound(state.at, leftward);
    const SideId corner = mesh_->cornerRound(state.at, leftward);
    if (corner == kNone || tollOf(side) == kInfinity) continue;
    Hop by{Hop::Kind::kSide, side};
    if (changesRate(side)) by.fraction = leftward ? 1 : 0;
    offer({state.root, state.cost + tollOf(side), {}, {}, corner, index, by, Kind::kGatepost});
  }
}

void AnyAngleSearch::followLinks(std::uint32_t index) {
  const QueryFilter& filter = query_->filter;
  const double cost = states_[index].cost;
  filter.store().forEachEdge(states_[index].at, [&](EdgeId edge) {
    if (!filter.store().edges[edge].isLink || filter.costOf(edge) == kInfinity) return;
    const NodeId to = filter.store().edges[edge].to;
    const Vec3 way = filter.store().nodes[to].position - filter.store().nodes[states_[index].at].position;
    const double spare = std::max(0.0, filter.costOf(edge) - filter.plainRate() * length(plan(way)));
    offer({filter.layout().places[to].position,
           cost + filter.costOf(edge) - std::min(spare, filter.plainRate() * kStairsExcess * std::abs(way.z)),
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
    if (isOutdone(state.root, state.cost, state.at, state.first, state.last)) return;
    look(index, mesh_->polygonOf(state.at), state.at, state.right, state.left);
  } else if (state.kind == Kind::kCorner) {
    turnCorner(index, true);
    turnCorner(index, false);
  } else if (state.kind == Kind::kGatepost) {
    leaveGatepost(index);
  } else if (state.kind == Kind::kFord) {
    if (!isFordOutdone(state)) look(index, mesh_->sides[state.by.id].beyond, kNone, {}, {});
  } else if (state.kind == Kind::kGoal) {
    goal_ = index;
  } else {
    followLinks(index);
    const PolygonId polygon = query_->filter.layout().places[state.at].polygon;
    if (state.kind == Kind::kLanding && polygon != kNone) look(index, polygon, kNone, {}, {});
  }
}

bool AnyAngleSearch::advance(std::size_t& budget) {
  // A real level needs a few for each side and ford. The corridor search has an answer already, which stands if this
  // gives up.
  const auto mostStates = [&] {
    return 6 * (mesh_->sides.size() + 5000) + 200 * std::min<std::size_t>(fords_.size(), 2000);
  };
  while (!open_.empty() && goal_ == kNone && states_.size() < mostStates()) {
    if (budget == 0) return false;
    const std::uint32_t index = open_.pop();
    if (states_[index].kind != Kind::kWedge && states_[index].cost > bestOf(states_[index])) continue;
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
