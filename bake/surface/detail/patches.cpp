#include "bake/surface/detail/patches.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

/// Walkable specks that have less than this share of a cell, and steep faces that have less than that, are stepped
/// over like any other bump or gap.
constexpr double kSpeckShare = 0.04;
constexpr double kSteepShare = 0.6;

struct GrowingPatch : Patch {
  Box2 bounds;
  double area = 0;
  std::vector<const PatchMaker::Slab*> slabs;
};

bool mergePatches(GrowingPatch& first, const GrowingPatch& second) {
  const Vec2 shared = first.bounds.within(second.bounds).size();
  if (first.object != second.object || std::min(shared.x, shared.y) < 0 || shared == Vec2{}) return false;
  const double apart = std::abs(first.plane.at(second.outline[0]) - second.plane.at(second.outline[0]));
  if (apart > 4 * (first.slabs[0]->allowed + second.slabs[0]->allowed)) return false;
  const Convex hull = hullOfBoth(first.outline, second.outline);
  if (std::abs(signedArea(hull) - first.area - second.area) > kWeld * std::sqrt(first.area + second.area)) return false;
  const double area = first.area + second.area;
  const double share = second.area / area;
  const HeightPlane plane{mix(first.plane.gradient, second.plane.gradient, share),
                          mix(first.plane.offset, second.plane.offset, share)};
  double roughness = 0;
  for (const GrowingPatch* part : {&second, &std::as_const(first)}) {
    for (const PatchMaker::Slab* slab : part->slabs) {
      for (const Vec2 corner : slab->outline) {
        const double error = std::abs(slab->plane.at(corner) - plane.at(corner)) + slab->roughness;
        if (error > slab->allowed) return false;
        roughness = std::max(roughness, error);
      }
    }
  }
  static_cast<Patch&>(first) = {hull, plane, roughness, first.object};
  first.bounds = boxAround(hull);
  first.area = area;
  first.slabs.insert(first.slabs.end(), second.slabs.begin(), second.slabs.end());
  return true;
}

}  // namespace

PatchMaker::PatchMaker(ChunkWork& work)
    : work_(work),
      tolerance_(detailToleranceOf(work.agent)),
      roughest_(roughnessAllowedFor(work.agent)),
      area_(work.lattice.cellSize() * work.lattice.cellSize()),
      steppedOver_(area_ * std::min(1.0, crackOf(work.agent) / work.lattice.cellSize() / 1.5)) {}

/// Drops what lies under the floor's own triangles, as a shelf does under the top of a cupboard.
void PatchMaker::dropBuried(std::vector<Fragment*>& ground, const NearFloor& floor) {
  const auto isLow = [&](const Fragment* fragment) { return fragment->heights.hi < floor.heights.lo - tolerance_; };
  if (std::ranges::none_of(ground, isLow)) return;
  points_.clear();
  double area = 0;
  for (const Fragment* fragment : ground) {
    if (isLow(fragment)) continue;
    for (const Vec3 corner : work_.cornersOf(*fragment)) points_.push_back(plan(corner));
    area += signedArea(work_.cornersOf(*fragment));
  }
  const Convex cover = hullIn(work_.cellBox, points_, kWeld);
  if (area < 0.99 * signedArea(cover)) return;
  std::erase_if(
      ground, [&](const Fragment* each) { return isLow(each) && isWithin(work_.cornersOf(*each), cover, 2 * kWeld); });
}

Interval PatchMaker::rangeOver(const HeightPlane& plane, std::span<Fragment* const> fragments) const {
  Interval range{kInfinity, -kInfinity};
  for (const Fragment* fragment : fragments) {
    for (const Vec3 corner : work_.cornersOf(*fragment)) {
      const double over = corner.z - plane.at(plan(corner));
      range = range.with({over, over});
    }
  }
  return range;
}

PatchMaker::Fit PatchMaker::fitOf(std::span<Fragment* const> fragments, bool mayBeSteep) const {
  Fit fit;
  Vec3 normal;
  for (const Fragment* fragment : fragments) {
    normal = normal + areaNormalOf(work_.cornersOf(*fragment));
    fit.heights = fit.heights.with(fragment->heights);
  }
  fit.area = normal.z / 2;
  if (fit.heights.size() > 0 &&
      length(plan(normal)) < normal.z * (mayBeSteep ? 1 / kLeastUpward : steepestGradientOf(work_.agent))) {
    fit.plane = HeightPlane::through(work_.cornersOf(*fragments[0])[0], normal);
    fit.range = rangeOver(fit.plane, fragments);
    // The slope of a bump would hinder merging.
    if (mayBeSteep || fit.range.size() < fit.heights.size() / 2) return fit;
  }
  return {{}, fit.heights, fit.heights, fit.area};
}

PatchMaker::Window PatchMaker::windowRound(std::size_t cell, const Fit& fit) const {
  const double size = work_.lattice.cellSize();
  const double steepest = steepestGradientOf(work_.agent);
  // A riser must show the next one too, since a flight of stairs has no room to spare for the body.
  const int cells = std::clamp(static_cast<int>(work_.agent.step / steepest / size / 2) + 1,
                               fit.range.size() > 2 * roughest_ ? 4 : 2, kChunkCells / 2);
  const Box2 box = work_.lattice.boxOf(work_.chunk, CellPlace::of(cell));
  Window window{mix(box.lo, box.hi, 0.5), 2 * cells * size};
  for (std::size_t i = 0; i < 9; ++i) {
    const CellPlace way =
        CellPlace{}.moved({static_cast<int>(i % 3) - 1, static_cast<int>(i / 3) - 1}, i % 2 == 1 ? cells : cells - 1);
    window.offsets[i] = {way.x * size, way.y * size};
    if (const auto [columns, there] = work_.columnAt(CellPlace::of(cell).moved(way)); columns != nullptr) {
      window.spans[i] = columns->spans[there];
    }
  }
  const auto topAt = [&](std::size_t i) -> std::optional<double> {
    const auto gapTo = [&](Interval span) { return std::abs(span.hi - fit.heights.hi); };
    const auto nearest = std::ranges::min_element(window.spans[i], {}, gapTo);
    return nearest != window.spans[i].end() && gapTo(*nearest) <= window.width * steepest ? std::optional(nearest->hi)
                                                                                          : std::nullopt;
  };
  const auto slopeBetween = [&](std::optional<double> before, std::optional<double> after) {
    return (after.value_or(fit.heights.hi) - before.value_or(fit.heights.hi)) / window.width *
           (before && after ? 1 : 2);
  };
  window.gradient = {slopeBetween(topAt(3), topAt(5)), slopeBetween(topAt(1), topAt(7))};
  return window;
}

/// How much of what is allowed the ground in a window strays from a plane. Up to 1, it is walked whatever its shape and
/// no ceiling is nearly too low, so a rough patch costs nothing.
double PatchMaker::spreadIn(const Window& window, const Fit& fit) const {
  const AgentProfile& agent = work_.agent;
  const double steepest = steepestGradientOf(agent);
  // A steep stretch outruns the plane, so it must show within the window, and end before it has risen by a step.
  const double deepest =
      (steepest - length(fit.plane.gradient)) * std::min(window.width, (agent.step - 2 * roughest_) / steepest);
  const double tilt = (std::abs(fit.plane.gradient.x) + std::abs(fit.plane.gradient.y)) * work_.lattice.cellSize() / 2;
  Interval all = fit.range;
  for (std::size_t i = 0; i < window.spans.size(); ++i) {
    const double level = fit.plane.at(window.centre + window.offsets[i]);
    for (const Interval span : window.spans[i]) {
      const Interval top{span.hi - tilt - level, span.hi - tilt - level};
      if (gapBetween(top, fit.range) <= agent.step) all = all.with(top);
      const double ceiling = span.lo - level - agent.height;
      if (gapBetween({ceiling, ceiling}, fit.range) < 2 * roughest_ + tilt) return kInfinity;
    }
  }
  return deepest > 0 ? all.size() / deepest : kInfinity;
}

/// Whether ground goes on beyond the foot of a steep fragment, which is then no brink.
bool PatchMaker::hasGroundBelow(const Fragment& steep) const {
  const Vec2 downhill = normalized(plan(work_.lattice.triangle(steep.triangle).areaNormal()));
  const Vec2 beyond = plan(work_.cornersOf(steep)[0]) + downhill * (1.5 * work_.lattice.cellSize());
  const auto [columns, there] = work_.columnAt(work_.lattice.placeOf(work_.chunk, beyond));
  return columns != nullptr && std::ranges::any_of(columns->footings[there], [&](Interval footing) {
           return gapBetween(footing, steep.heights) <= work_.agent.step - steep.heights.size();
         });
}

/// Whether a foot spans every hole in a cell, as in a grating. It does if there is ground in each quarter of this cell
/// and of those round it. Patches that fill their cells can be merged, and leave no cracks to bridge.
bool PatchMaker::isSpanned(std::size_t cell, const Fit& fit) const {
  if (crackOf(work_.agent) * crackOf(work_.agent) < 1.99 * area_) return false;
  for (int i = 0; i < 9; ++i) {
    const auto [columns, there] = work_.columnAt(CellPlace::of(cell).moved({i % 3 - 1, i / 3 - 1}));
    const auto isLevel = [&](Interval footing) { return gapBetween(footing, fit.heights) <= tolerance_; };
    if (columns == nullptr || std::ranges::none_of(columns->spread[there], isLevel)) return false;
  }
  return true;
}

/// One for each object, since rules for areas go by the object underfoot. Where a rough heap of three or more shares a
/// cell, one stands for all.
void PatchMaker::addSlab(std::span<Fragment*> fragments, const Fit& fit, bool calm, bool fills) {
  const HeightPlane plane{fit.plane.gradient, fit.plane.offset + fit.range.middle()};
  const double roughness = fit.range.size() / 2;
  const auto objectOf = [&](const Fragment* fragment) { return work_.lattice.triangle(fragment->triangle).object; };
  const auto endOfObject = [&](auto first) {
    if (first == fragments.end()) return first;
    const std::uint32_t object = objectOf(*first);
    return std::partition(first, fragments.end(), [&](const Fragment* each) { return objectOf(each) == object; });
  };
  const bool isHeap = roughness > tolerance_ && endOfObject(endOfObject(fragments.begin())) != fragments.end();
  for (auto first = fragments.begin(); first != fragments.end();) {
    const std::uint32_t object = objectOf(*first);
    const auto end = isHeap ? fragments.end() : endOfObject(first);
    const std::span own(std::exchange(first, end), end);
    points_.clear();
    for (Fragment* fragment : own) {
      for (const Vec3 corner : work_.cornersOf(*fragment)) points_.push_back(plan(corner));
      fragment->placed = true;
    }
    const Convex hull = fills && own.size() == fragments.size() ? convexOf(work_.cellBox)
                                                                : hullIn(work_.cellBox, points_, tolerance_ / 4);
    // For an agent that steps over less than a cell, the hull must close no hole.
    const double crack = crackOf(work_.agent);
    if (hull.size() >= 3 && (crack * crack >= 1.99 * area_ || signedArea(hull) - fitOf(own).area < crack * crack)) {
      slabs_.add(
          {{hull, plane, roughness, object}, calm ? roughness + roughest_ : std::max(roughness, tolerance_ / 2)});
    }
  }
}

/// Near a limit, each height gets a patch of its own.
void PatchMaker::addLevels(std::span<Fragment*> walkable) {
  std::ranges::sort(walkable, {}, [](const Fragment* each) { return std::pair(each->heights.lo, each->triangle); });
  for (auto first = walkable.begin(); first != walkable.end();) {
    auto end = first;
    for (double top = (*first)->heights.hi; end != walkable.end() && (*end)->heights.lo <= top + tolerance_; ++end) {
      top = std::max(top, (*end)->heights.hi);
    }
    const std::span level(std::exchange(first, end), end);
    const Fit fit = fitOf(level);
    if (fit.area >= kSpeckShare * steppedOver_ || fit.heights.size() == 0) addSlab(level, fit, false);
  }
}

void PatchMaker::add(std::size_t cell, const NearFloor& floor, std::vector<Fragment*>& ground) {
  dropBuried(ground, floor);
  const bool onLarge = std::erase_if(ground, [](const Fragment* fragment) { return !fragment->fine; }) > 0;
  if (ground.empty()) return;
  const auto isWalkable = [](const Fragment* each) { return each->slant == Slant::kWalkable; };
  const auto firstSteep = std::ranges::partition(ground, isWalkable).begin();
  const auto firstBrink =
      std::partition(firstSteep, ground.end(), [&](const Fragment* each) { return hasGroundBelow(*each); });
  const std::span walkable(ground.begin(), firstSteep);
  const std::span bumps(ground.begin(), firstBrink);
  if (bumps.empty()) return;
  Fit fit = fitOf(bumps);
  const Window window = windowRound(cell, fit);
  double spread = spreadIn(window, fit);
  const bool isRough = fit.range.size() > tolerance_;
  if (isRough && spread > 0.25) {
    const HeightPlane plane{window.gradient, fit.heights.lo - dot(window.gradient, window.centre)};
    const Fit sloped{plane, rangeOver(plane, bumps), fit.heights, fit.area};
    if (const double other = spreadIn(window, sloped); other < spread) std::tie(fit, spread) = std::pair(sloped, other);
  }
  const bool calm = spread <= 1;
  // A slope that is so steep and so rough may hold a stretch that cannot be climbed.
  const double steepest = steepestGradientOf(work_.agent);
  if (!calm && isRough && length(window.gradient) > 0.6 * steepest && firstSteep != firstBrink) {
    const Fit footing = walkable.empty() ? Fit{} : fitOf(walkable, true);
    if (walkable.empty() ? bumps.size() > 2 : length(footing.plane.gradient) > steepest / 3) return;
  }
  if (calm && onLarge && fit.area < kSteepShare * steppedOver_ &&
      (walkable.empty() || fitOf(walkable).area < kSpeckShare * steppedOver_)) {
    return;  // litter
  }
  if (calm) {
    addSlab(bumps, fit, true, !onLarge && bumps.size() == ground.size() && isSpanned(cell, fit));
    return;
  }
  addLevels(walkable);
  // Whether a wide, steep patch is low enough to step across is for the exact stages to find out.
  const std::span steep(firstSteep, firstBrink);
  if (const Fit slope = steep.empty() ? Fit{} : fitOf(steep, true); slope.area > kSteepShare * steppedOver_) {
    addSlab(steep, slope, false);
  }
}

std::vector<Patch> PatchMaker::finish() const {
  std::vector<GrowingPatch> patches;
  const auto fill = [&](std::size_t cell, std::vector<GrowingPatch>& items) {
    for (const Slab& slab : slabs_[cell]) {
      items.push_back({slab, boxAround(slab.outline), signedArea(slab.outline), {&slab}});
    }
  };
  mergeOverCells(patches, fill, mergePatches);
  // Neighbours that halving has kept apart.
  for (std::size_t i = 0; i < patches.size() && patches.size() <= 4 * kCellsInChunk; ++i) {
    for (std::size_t k = patches.size(); k-- > i + 1;) {
      if (!mergePatches(patches[i], patches[k])) continue;
      patches[k] = std::move(patches.back());
      patches.pop_back();
    }
  }
  return {patches.begin(), patches.end()};
}

}  // namespace navbake
