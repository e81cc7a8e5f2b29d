// The obstacles and cost areas that a game lays over a graph.

#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/runtime/ground/layout.h"
#include "bake/runtime/nav_graph.h"

namespace navbake {
namespace {

using runtime::Footprint;
using runtime::Prism;

constexpr std::size_t kMostPrismCorners = 256;

template <class Shapes>
auto shapeWithId(Shapes& shapes, std::uint32_t id) {
  const auto found = std::ranges::lower_bound(shapes, id, {}, &Shapes::value_type::first);
  return found != shapes.end() && found->first == id ? found : shapes.end();
}

bool isLength(double value) { return value > 0 && isInRange({value, 0, 0}); }

/// Counter-clockwise, with no corner twice. Nothing if it has no area, or is not convex.
std::optional<Ring> convexOutlineOf(const std::vector<Vec3>& corners, const Frame& frame) {
  Ring ring;
  for (const Vec3 corner : corners) ring.push_back(plan(frame.toWorking(corner)));
  const auto isSame = [](Vec2 a, Vec2 b) { return distance(a, b) < 1e-6; };
  ring.erase(std::ranges::unique(ring, isSame).begin(), ring.end());
  if (ring.size() > 1 && isSame(ring.front(), ring.back())) ring.pop_back();
  if (signedArea(ring) < 0) std::ranges::reverse(ring);
  Ring outline;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 along = normalized(ring[nextIndex(i, ring.size())] - ring[i]);
    if (std::ranges::any_of(ring, [&](Vec2 other) { return cross(along, other - ring[i]) < -0.001; })) {
      return std::nullopt;
    }
    if (cross(normalized(ring[i] - ring[previousIndex(i, ring.size())]), along) > 1e-5) outline.push_back(ring[i]);
  }
  return outline.size() >= 3 ? std::optional(outline) : std::nullopt;
}

Result<Prism> solidOf(const Block& block, const runtime::Store& store) {
  const std::uint32_t sector = store.sectorNamed(block.sector);
  if (sector == store.sectorNames.size()) return Failure{"there is no sector " + inQuotes(block.sector)};
  const Frame& frame = store.frame;
  if (const auto* cylinder = std::get_if<Cylinder>(&block.shape)) {
    if (!isInRange(cylinder->base) || !isLength(cylinder->radius) || !isLength(cylinder->height)) {
      return Failure{"a cylinder needs a finite base, and a radius and a height of more than 0"};
    }
    const Vec3 base = frame.toWorking(cylinder->base);
    return Prism::of({plan(base)}, cylinder->radius / frame.unitsPerMetre, base.z,
                     base.z + cylinder->height / frame.unitsPerMetre, sector);
  }
  if (const auto* box = std::get_if<TurnedBox>(&block.shape)) {
    if (!isInRange(box->centre) || !std::ranges::all_of(std::array{box->half.x, box->half.y, box->half.z}, isLength) ||
        !std::isfinite(box->degrees)) {
      return Failure{"a box needs a finite centre and turn, and half sizes of more than 0"};
    }
    const Vec3 centre = frame.toWorking(box->centre);
    const Vec3 half = boxAround(frame.toWorking(box->half), frame.toWorking(-box->half)).hi;
    const Vec2 along{std::cos(radians(box->degrees)), std::sin(radians(box->degrees))};
    Ring outline;
    for (const Vec2 sign : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
      outline.push_back(plan(centre) + along * (sign.x * half.x) + leftOf(along) * (sign.y * half.y));
    }
    return Prism::of(std::move(outline), 0, centre.z - half.z, centre.z + half.z, sector);
  }
  const ConvexPrism& prism = *std::get_if<ConvexPrism>(&block.shape);
  if (prism.base.size() > kMostPrismCorners || !std::ranges::all_of(prism.base, isInRange) || !isLength(prism.height)) {
    return Failure{"a prism needs at most 256 finite corners, and a height of more than 0"};
  }
  auto outline = convexOutlineOf(prism.base, frame);
  if (!outline) return Failure{"a prism's base must be convex seen from above, and have some area"};
  double bottom = kInfinity;
  for (const Vec3 corner : prism.base) bottom = std::min(bottom, frame.toWorking(corner).z);
  return Prism::of(*std::move(outline), 0, bottom, bottom + prism.height / frame.unitsPerMetre, sector);
}

void markObstacle(runtime::Store& store, const Prism& solid, runtime::Change::Kind kind) {
  double widest = store.agent.radius;
  for (const auto& layout : store.layouts()) {
    layout->markChanged(solid.reach(layout->clearance(), store.agent.height), solid.sector);
    widest = std::max(widest, layout->clearance());
  }
  store.note({solid.reach(widest, store.agent.height), kind});
}

void markCostArea(runtime::Store& store, const Footprint& area, runtime::Change::Kind kind) {
  store.forEachEdgeNear(area.bounds, [&](EdgeId edge) { reprice(store, edge); });
  for (const auto& layout : store.layouts()) layout->markChanged(area.bounds, area.sector);
  store.note({area.bounds, kind});
}

Result<CostAreaId> addArea(runtime::Store& store, Footprint area, double surcharge, std::string_view sector) {
  area.sector = store.sectorNamed(sector);
  if (area.sector == store.sectorNames.size()) return Failure{"there is no sector " + inQuotes(sector)};
  if (std::isnan(surcharge) || surcharge < 0 || surcharge > 1e6) {
    return Failure{"a cost area's surcharge must be from 0 to 1e6"};
  }
  area.surcharge = surcharge;
  markCostArea(store, store.costAreas.emplace_back(store.shapesAdded, std::move(area)).second,
               runtime::Change::Kind::kHinders);
  store.cutUnlessDeferred();
  return store.shapesAdded++;
}

}  // namespace

Result<ObstacleId> NavGraph::addObstacle(const Block& block) {
  Result<Prism> solid = solidOf(block, *store_);
  if (!solid) return Failure{solid.error()};
  markObstacle(*store_, store_->obstacles.emplace_back(store_->shapesAdded, *std::move(solid)).second,
               runtime::Change::Kind::kHinders);
  store_->cutUnlessDeferred();
  return store_->shapesAdded++;
}

bool NavGraph::moveObstacle(ObstacleId obstacle, const Block& block) {
  const auto found = shapeWithId(store_->obstacles, obstacle);
  Result<Prism> solid = solidOf(block, *store_);
  if (found == store_->obstacles.end() || !solid) return false;
  if (found->second == *solid) return true;
  markObstacle(*store_, std::exchange(found->second, *std::move(solid)), runtime::Change::Kind::kEases);
  markObstacle(*store_, found->second, runtime::Change::Kind::kHinders);
  store_->cutUnlessDeferred();
  return true;
}

bool NavGraph::removeObstacle(ObstacleId obstacle) {
  const auto found = shapeWithId(store_->obstacles, obstacle);
  if (found == store_->obstacles.end()) return false;
  const Prism solid = std::move(found->second);
  store_->obstacles.erase(found);
  markObstacle(*store_, solid, runtime::Change::Kind::kEases);
  store_->cutUnlessDeferred();
  return true;
}

Result<CostAreaId> NavGraph::addCostArea(const Box3& box, double surcharge, std::string_view sector) {
  if (!isInRange(box.lo) || !isInRange(box.hi)) return Failure{"a cost area's corners are not finite points"};
  const Box3 working = boxAround(frame().toWorking(box.lo), frame().toWorking(box.hi));
  // A box is often given with its bottom at the floor.
  const Box3 deeper =
      column(plan(working), working.lo.z - runtime::kFileRounding, working.hi.z + runtime::kFileRounding);
  return addArea(*store_, Footprint::ofBox(deeper), surcharge, sector);
}

Result<CostAreaId> NavGraph::addCostArea(const PathEnd& centre, double radius, double surcharge) {
  if (!isInRange(centre.point) || !isLength(radius)) {
    return Failure{"a cost area needs a finite centre and a radius of more than 0"};
  }
  const Vec3 middle = frame().toWorking(centre.point);
  const Prism solid = Prism::of({plan(middle)}, radius / frame().unitsPerMetre, middle.z - agent().height,
                                middle.z + agent().height, runtime::kNone);
  return addArea(*store_, solid.footprint(0, 0, 0, solid.rounding), surcharge, centre.sector);
}

bool NavGraph::removeCostArea(CostAreaId area) {
  const auto found = shapeWithId(store_->costAreas, area);
  if (found == store_->costAreas.end()) return false;
  const Footprint footprint = std::move(found->second);
  store_->costAreas.erase(found);
  markCostArea(*store_, footprint, runtime::Change::Kind::kEases);
  store_->cutUnlessDeferred();
  return true;
}

void NavGraph::deferCutting(bool defers) {
  if (!defers) store_->cut(std::numeric_limits<std::size_t>::max());
  // Otherwise the first query would make it, and do all the cutting at once.
  static_cast<void>(store_->layoutFor(0));
  store_->defersCutting = defers;
}

bool NavGraph::cutGround(std::size_t mostPolygons) { return store_->cut(mostPolygons); }

}  // namespace navbake
