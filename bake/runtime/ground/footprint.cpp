#include "bake/runtime/ground/footprint.h"

#include <array>
#include <bit>
#include <numbers>

namespace navbake::runtime {
namespace {

/// The most and the least that two neighbouring sides of a rounded corner turn by, in radians.
constexpr double kCoarsestTurn = std::numbers::pi / 8;
constexpr double kFinestTurn = std::numbers::pi / 256;

/// Orders the sides so that each few go all the way round, which leaves compact parts in place of long slivers.
void spreadRound(std::vector<HalfSpace>& sides) {
  std::vector<HalfSpace> spread;
  spread.reserve(sides.size() + 2);
  spread.push_back(sides[0]);
  for (std::size_t stride = std::bit_ceil(sides.size()); stride > 1; stride /= 2) {
    for (std::size_t i = stride / 2; i < sides.size(); i += stride) spread.push_back(sides[i]);
  }
  sides = std::move(spread);
}

/// Calls visit(side) for the upright sides of a footprint, counter-clockwise.
template <class Visit>
void forEachSideRound(const Prism& solid, double radius, double slack, Visit visit) {
  const Ring& outline = solid.outline;
  const double apart = radius + solid.rounding;
  const double widestTurn = std::clamp(2 * std::acos(apart / (apart + slack)), kFinestTurn, kCoarsestTurn);
  const auto angleOut = [&](std::size_t side) {
    const Vec2 outward = -leftOf(outline[nextIndex(side, outline.size())] - outline[side]);
    return std::atan2(outward.y, outward.x);
  };
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const double first = angleOut(previousIndex(i, outline.size()));
    double turn = angleOut(i) - first;
    if (turn < -1e-6 || outline.size() == 1) turn += 2 * std::numbers::pi;
    const int count = apart > 0 ? static_cast<int>(std::ceil(turn / widestTurn)) : 1;
    for (int k = 0; k < count; ++k) {
      const Vec2 outward{std::cos(first + turn * k / count), std::sin(first + turn * k / count)};
      visit(HalfSpace{atHeight(outward, 0), dot(outline[i], outward) + apart});
    }
  }
}

std::array<HalfSpace, 2> topAndBottomOf(const Prism& solid, double step, double height) {
  return {{{{0, 0, 1}, solid.bounds.hi.z - step}, {{0, 0, -1}, height - solid.bounds.lo.z}}};
}

/// The part of a straight leg that is within some half spaces.
struct LegWithin {
  Vec3 from;
  Vec3 to;
  double enters = 0;
  double leaves = 1;

  void keep(const HalfSpace& side) {
    const double before = side.excess(from);
    const double after = side.excess(to);
    if (before > 0) enters = std::max(enters, after >= 0 ? 1 : before / (before - after));
    if (after > 0) leaves = std::min(leaves, before >= 0 ? 0 : before / (before - after));
  }
};

}  // namespace

Footprint Footprint::ofBox(const Box3& box) {
  return {{{{1, 0, 0}, box.hi.x},
           {{-1, 0, 0}, -box.lo.x},
           {{0, 1, 0}, box.hi.y},
           {{0, -1, 0}, -box.lo.y},
           {{0, 0, 1}, box.hi.z},
           {{0, 0, -1}, -box.lo.z}},
          box};
}

double Footprint::shareOf(Vec3 from, Vec3 to) const {
  if (!bounds.touches(boxAround(from, to))) return 0;
  LegWithin leg{from, to};
  for (const HalfSpace& side : sides) leg.keep(side);
  return std::max(0.0, leg.leaves - leg.enters);
}

Prism Prism::of(Ring outline, double rounding, double bottom, double top, std::uint32_t sector) {
  const Box3 bounds = column(boxAround(outline).grown(rounding), bottom, top);
  return {std::move(outline), rounding, bounds, sector};
}

Footprint Prism::footprint(double radius, double step, double height, double slack) const {
  Footprint shape{.bounds = reach(radius, height), .sector = sector, .surcharge = kInfinity};
  forEachSideRound(*this, radius, slack, [&](const HalfSpace& side) { shape.sides.push_back(side); });
  spreadRound(shape.sides);
  for (const HalfSpace& side : topAndBottomOf(*this, step, height)) shape.sides.push_back(side);
  return shape;
}

bool Prism::footprintMeets(Vec3 from, Vec3 to, double radius, double step, double height, double slack) const {
  if (!reach(radius, height).touches(boxAround(from, to))) return false;
  LegWithin leg{from, to};
  forEachSideRound(*this, radius, slack, [&](const HalfSpace& side) { leg.keep(side); });
  for (const HalfSpace& side : topAndBottomOf(*this, step, height)) leg.keep(side);
  return leg.leaves > leg.enters;
}

}  // namespace navbake::runtime
