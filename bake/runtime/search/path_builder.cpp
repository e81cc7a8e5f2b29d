#include "bake/runtime/search/path_builder.h"
#include "bake/runtime/search/smooth.h"

namespace navbake::runtime {
namespace {

/// Stretches in a row through one door, or through water or under a ceiling, are one step.
bool isOneStep(const Edge* before, const Edge* after) {
  if (before == nullptr || after == nullptr) return before == after;
  const auto objectOf = [](const Edge& edge) { return edge.action ? edge.action->object : std::string_view(); };
  return isOnFoot(after->type) && after->type == before->type && objectOf(*after) == objectOf(*before);
}

}  // namespace

void PathBuilder::clear(Path& path) {
  for (auto& sector : path.sectors) spareNames_.push_back(std::move(sector.second));
  path.points.clear();
  path.steps.clear();
  path.sectors.clear();
  path.nodes.clear();
  path.links.clear();
  path.cost = path.length = 0;
}

void PathBuilder::build(const Query& query, const Route& route, Path& path) {
  filter_ = &query.filter;
  path_ = &path;
  const Store& store = filter_->store();
  here_ = query.start.place;
  clear(path);
  path.points.push_back(query.start.node == kNoNode ? here_.position : store.nodes[query.start.node].position);
  path.nodes = route.nodes;
  sector_ = kNone;
  enter(query.start.sector);
  sides_.clear();
  for (const Hop hop : route.hops) {
    if (hop.kind == Hop::Kind::kSide && hop.fraction >= 0) {
      crossAt(hop.id, hop.fraction);
    } else if (hop.kind == Hop::Kind::kSide) {
      // A way in and straight out again is no way at all.
      if (!sides_.empty() && filter_->mesh().sides[sides_.back()].twin == hop.id) {
        sides_.pop_back();
      } else {
        sides_.push_back(hop.id);
      }
    } else if (hop.kind == Hop::Kind::kEdge) {
      walkTo(store.nodes[store.edges[hop.id].from].position);
      follow(hop.id);
    } else if (hop.kind == Hop::Kind::kNode) {
      walkTo(store.nodes[hop.id].position);
    }
  }
  walkTo(route.end);
  if (query.smooth && !route.keepsToNodes) slideLinks(*filter_, path);
  for (Vec3& point : path.points) point = store.frame.toFile(point);
  path.cost *= store.frame.unitsPerMetre;
  path.length *= store.frame.unitsPerMetre;
}

/// A controller that grazes a wall as it takes a step gets stuck, so there a path keeps further off the corners.
std::pair<Vec3, Vec3> PathBuilder::gateOf(SideId side, double share) const {
  const Mesh& mesh = filter_->mesh();
  const MeshSide& gate = mesh.sides[side];
  const Vec3 right = mesh.corners[side];
  const Vec3 left = mesh.corners[gate.next];
  if (!gate.atStep && !mesh.sides[gate.next].atStep) return {right, left};
  const double inset = share * std::min(0.4, 0.6 * filter_->store().agent.radius / distance(plan(right), plan(left)));
  return {gate.atStep ? mix(right, left, inset) : right, mesh.sides[gate.next].atStep ? mix(left, right, inset) : left};
}

/// The funnel algorithm: the two sides of the view from the last bend close in until one passes the other.
void PathBuilder::pullTight(Vec2 from, Vec3 to) {
  bends_.clear();
  Vec2 apex = from;
  Bend right{atHeight(from, 0), 0};
  Bend left = right;
  for (std::size_t i = 0; i <= sides_.size(); ++i) {
    const auto [newRight, newLeft] = i < sides_.size() ? gateOf(sides_[i], shares_[i]) : std::pair(to, to);
    const auto turn = [&](Vec3 a, Vec3 b) { return navbake::cross(plan(a) - apex, plan(b) - apex); };
    // A side that is seen end on may round to either hand. Its nearer end does not pass its further one.
    const auto isInLine = [&](Vec3 point, Vec3 limit) {
      const Vec2 ahead = plan(limit) - apex;
      const double aside = turn(point, limit);
      return aside * aside <= kFileRounding * kFileRounding * dot(ahead, ahead) && dot(plan(point - limit), ahead) < 0;
    };
    const bool passesLeft =
        turn(right.point, newRight) >= 0 && turn(newRight, left.point) < 0 && !isInLine(newRight, left.point);
    if (!passesLeft && turn(right.point, newRight) >= 0) right = {newRight, i};
    const bool passesRight = !passesLeft && turn(newLeft, left.point) >= 0 && turn(right.point, newLeft) < 0 &&
                             !isInLine(newLeft, right.point);
    if (passesLeft || passesRight) {
      right = left = bends_.emplace_back(passesLeft ? left : right);
      apex = plan(right.point);
      i = right.sides;
    } else if (turn(newLeft, left.point) >= 0) {
      left = {newLeft, i};
    }
  }
  bends_.push_back({to, sides_.size()});
}

/// Keeping off a corner may push a path against the far end of a short side, where there is no wall, and it zigzags.
bool PathBuilder::easeZigzags() {
  const Mesh& mesh = filter_->mesh();
  const auto cornerAt = [&](const Bend& bend) {
    for (const SideId corner : {sides_[bend.sides], mesh.sides[sides_[bend.sides]].next}) {
      if (mesh.corners[corner] == bend.point) return corner;
    }
    return kNone;
  };
  bool eased = false;
  for (std::size_t k = 2; k < bends_.size(); ++k) {
    const Bend& first = bends_[k - 2];
    const Bend& second = bends_[k - 1];
    const auto [corner, other] = std::minmax({cornerAt(first), cornerAt(second)});
    if (corner == kNone || other != kNone || mesh.sides[corner].juts) continue;
    // From the bend before these two to the one after, since a corner has many sides.
    for (std::size_t i = k > 2 ? bends_[k - 3].sides : 0; i < bends_[k].sides; ++i) shares_[i] /= 2;
    eased = true;
  }
  return eased;
}

double PathBuilder::discountAhead() const {
  const SideId side = crossed_ < sides_.size() ? sides_[crossed_] : beyond_;
  return side == kNone ? 1 : filter_->tollOf(side).discount;
}

void PathBuilder::walkTo(Vec3 end, SideId beyond) {
  beyond_ = beyond;
  if (sides_.empty() && distance(end, path_->points.back()) < 1e-6) return;
  const Mesh& mesh = filter_->mesh();
  if (sides_.empty()) {
    bends_.assign(1, {});
  } else {
    // An end that lies on the outline may round to the wrong hand of a side.
    const Vec2 from = mesh.pointIn(here_.polygon, plan(here_.position));
    const Vec3 to = atHeight(mesh.pointIn(mesh.sides[sides_.back()].beyond, plan(end)), end.z);
    constexpr int kMostEasings = 4;
    shares_.assign(sides_.size(), 1);
    pullTight(from, to);
    for (int round = 0; round < kMostEasings && easeZigzags(); ++round) pullTight(from, to);
  }
  bends_.back().point = end;
  crossed_ = 0;
  action_ = actionIn(here_.polygon, 0);
  for (const Bend& bend : bends_) {
    while (crossed_ < bend.sides) cross(sides_[crossed_++], bend.point);
    addFolds(bend.point);
    finishLeg(bend.point, filter_->rateIn(here_.polygon) * discountAhead());
  }
  sides_.clear();
}

void PathBuilder::crossAt(SideId side, double fraction) {
  const auto [right, left] = gateOf(side, 1);
  const Vec3 point = mix(right, left, fraction);
  walkTo(point, side);
  beyond_ = kNone;
  sides_.assign(1, side);
  crossed_ = 1;
  cross(side, point);
  sides_.clear();
}

void PathBuilder::cross(SideId side, Vec3 legEnd) {
  const Mesh& mesh = filter_->mesh();
  const MeshSide& gate = mesh.sides[side];
  const MeshFace& before = mesh.polygons[here_.polygon];
  const MeshFace& after = mesh.polygons[gate.beyond];
  const Toll toll = filter_->tollOf(side);
  const bool even = before.level && after.level && mesh.corners[gate.next].z == mesh.corners[gate.twin].z;
  if (even && toll.isFree() && filter_->isPlain() && filter_->leastRate() >= filter_->plainRate() &&
      before.sector == after.sector && actionOn(side) == nullptr) {
    here_.polygon = gate.beyond;
    return;
  }
  addFolds(legEnd);
  const double rate = filter_->rateIn(here_.polygon) * toll.discount;
  const double nextDiscount = discountAhead();
  const Edge* onSide = actionOn(side);
  const Edge* next = actionIn(gate.beyond, crossed_);
  const bool changes = rate != filter_->rateIn(gate.beyond) * nextDiscount || before.sector != after.sector ||
                       onSide != nullptr || !isOneStep(action_, next);
  if (changes || !even) {
    const Vec3 point = mesh.pointOn(side, mesh.bestCrossing(side, plan(here_.position), plan(legEnd)));
    const bool sameStep = next != nullptr && isOneStep(action_, next) && isOneStep(onSide, next) &&
                          rate == filter_->rateIn(gate.beyond) * nextDiscount && before.sector == after.sector;
    if (changes && !sameStep) {
      finishLeg(point, rate);
      if (onSide != nullptr) noteAction(onSide, path_->points.size() - 1);
      enter(after.sector);
    } else {
      profile_.push_back(point);
    }
  }
  // A way that the actor was let take to get to a node has no price.
  if (toll.cost < kInfinity) path_->cost += toll.cost;
  here_.polygon = gate.beyond;
  action_ = next;
}

/// Adds to the profile where the leg in hand crosses the diagonals of its present polygon.
void PathBuilder::addFolds(Vec3 legEnd) {
  if (here_.polygon == kNone || !filter_->mesh().polygons[here_.polygon].folded) return;
  const std::span<const Vec3> ring = filter_->mesh().ring(here_.polygon);
  const Vec2 from = plan(here_.position);
  const Vec2 heading = plan(legEnd) - from;
  const double first = navbake::cross(heading, plan(ring[0]) - from);
  const auto before = static_cast<std::ptrdiff_t>(profile_.size());
  for (std::size_t i = 2; i + 1 < ring.size(); ++i) {
    const double other = navbake::cross(heading, plan(ring[i]) - from);
    if (first * other < 0) profile_.push_back(mix(ring[0], ring[i], first / (first - other)));
  }
  if (first < 0) std::reverse(profile_.begin() + before, profile_.end());
}

const Edge* PathBuilder::actionOn(SideId side) const {
  const EdgeId edge = filter_->mesh().sides[side].edge;
  const Store& store = filter_->store();
  return edge < kFreeSide && !isPlain(store.edges[edge].type) ? store.edges[edge].details : nullptr;
}

/// The edge that tells of a polygon's ground: that by which it is entered, or else left, or else any of its own.
const Edge* PathBuilder::actionIn(PolygonId polygon, std::size_t nextSide) const {
  if (polygon == kNone || filter_->isPlain()) return nullptr;
  const MeshFace& face = filter_->mesh().polygons[polygon];
  if (face.ground == EdgeType::kWalk) return nullptr;
  const Store& store = filter_->store();
  const auto tells = [&](const Edge* edge) { return edge != nullptr && edge->type == face.ground; };
  if (nextSide > 0 && tells(actionOn(sides_[nextSide - 1]))) return actionOn(sides_[nextSide - 1]);
  if (nextSide > 0 && tells(action_)) return action_;
  const Edge* found = &store.bareEdges.at(static_cast<std::size_t>(face.ground));
  const auto consider = [&](NodeId node) {
    store.forEachEdge(node, [&](EdgeId edge) {
      if (tells(store.edges[edge].details) && store.edges[edge].details->action) found = store.edges[edge].details;
    });
  };
  if (face.node != kNoNode) consider(face.node);
  if (face.ground == EdgeType::kDoor) {
    for (const NodeId node : filter_->layout().nodesIn[polygon]) consider(node);
  }
  return nextSide < sides_.size() && tells(actionOn(sides_[nextSide])) ? actionOn(sides_[nextSide]) : found;
}

void PathBuilder::finishLeg(Vec3 end, double rate) {
  addRises(profile_, end, rate);
  profile_.clear();
  here_.position = end;
}

/// Goes on to `end`, by those points of the profile that keep the line close to them all.
void PathBuilder::addRises(std::span<const Vec3> profile, Vec3 end, double rate) {
  const double tolerance = std::max(filter_->store().agent.step / 16, 0.01);
  std::pmr::vector<std::size_t> waiting(filter_->memory());  // ends still to be reached, the nearest last
  for (std::size_t first = 0;;) {
    const std::size_t last = waiting.empty() ? profile.size() : waiting.back();
    const Vec3 from = path_->points.back();
    const Vec3 to = last == profile.size() ? end : profile[last];
    std::size_t worst = last;
    double worstError = tolerance;
    for (std::size_t i = first; i < last; ++i) {
      const double along = nearestFraction(plan(profile[i]), plan(from), plan(to));
      const double error = std::abs(mix(from.z, to.z, along) - profile[i].z);
      if (error <= worstError || along <= 0 || along >= 1) continue;
      worst = i;
      worstError = error;
    }
    if (worst != last) {
      waiting.push_back(worst);
      continue;
    }
    lineTo(to, rate, action_);
    if (waiting.empty()) return;
    waiting.pop_back();
    first = last + 1;
  }
}

void PathBuilder::follow(EdgeId id) {
  const Store& store = filter_->store();
  const StoredEdge& edge = store.edges[id];
  const std::size_t first = path_->points.size() - 1;
  const Mesh& mesh = filter_->mesh();
  here_.polygon = isOnFoot(edge.type) ? filter_->layout().places[edge.from].polygon : kNone;
  action_ = nullptr;
  store.forEachLeg(id, [&](Vec3 from, Vec3 to) {
    here_.position = from;
    const PolygonId last = mesh.trace(Place(here_), plan(to), [&](SideId side) {
      addFolds(to);
      profile_.push_back(mesh.pointOn(side, mesh.bestCrossing(side, plan(from), plan(to))));
      here_.polygon = mesh.sides[side].beyond;
      return true;
    });
    addFolds(to);
    here_.polygon = last;
    finishLeg(to, 0);
  });
  if (edge.warps) path_->points.push_back(store.nodes[edge.to].position);
  if (!isPlain(edge.type)) noteAction(edge.details, first);
  if (filter_->store().edges[id].isLink || filter_->layout().places[edge.to].polygon == kNone) {
    path_->links.push_back({first, path_->points.size() - 1, id});
  }
  if (edge.warps) sector_ = kNone;
  enter(store.nodes[edge.to].sector);
  path_->cost += (edge.cost * edge.multiplier + edge.dynamicCost) * filter_->biasOf(id);
  here_ = filter_->layout().places[edge.to];
}

void PathBuilder::lineTo(Vec3 point, double rate, const Edge* action) {
  const double size = distance(path_->points.back(), point);
  if (size < 1e-6) return;
  path_->points.push_back(point);
  path_->length += size;
  path_->cost += size * rate;
  if (action != nullptr) noteAction(action, path_->points.size() - 2);
}

/// Makes the points from `first` to the last a step, or adds them to the step before.
void PathBuilder::noteAction(const Edge* action, std::size_t first) {
  std::vector<PathStep>& steps = path_->steps;
  if (steps.empty() || steps.back().last != first || !isOneStep(steps.back().edge, action)) {
    steps.push_back({action, first, first});
  }
  steps.back().last = path_->points.size() - 1;
}

void PathBuilder::enter(std::uint32_t sector) {
  if (std::exchange(sector_, sector) == sector) return;
  if (spareNames_.empty()) spareNames_.emplace_back();
  path_->sectors.emplace_back(path_->points.size() - 1, std::move(spareNames_.back())).second =
      filter_->store().sectorNames[sector];
  spareNames_.pop_back();
}

}  // namespace navbake::runtime
