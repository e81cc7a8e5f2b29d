#include "plugins/generators/visibility/corners.h"

#include <set>

#include "bake/core/parallel.h"
#include "bake/surface/relief.h"

namespace navbake {
namespace {

/// For each way to tell dear ground from the rest, the corners of the rest.
std::vector<Corner> cornersOfZones(const Surface& surface, const Zones& zones, double tolerance) {
  std::set<double> multipliers;
  for (const Cell& cell : surface.cells()) multipliers.insert(zones.of(cell).multiplier);
  std::vector<Corner> corners;
  const auto addWithout = [&](const auto& isDear) {
    const Surface cheap = surface.where([&](const Cell& cell) { return !isDear(zones.of(cell)); });
    if (cheap.cells().size() == surface.cells().size()) return;
    for (Corner corner : cornersOf(cheap, tolerance)) {
      corner.spot.cell = surface.cellAt(corner.spot.position).value_or(kNoCell);
      if (corner.spot.cell != kNoCell) corners.push_back(corner);
    }
  };
  addWithout([](const Zone& zone) { return zone.water != Water::kDry; });
  addWithout([](const Zone& zone) { return zone.low; });
  for (const double most : multipliers) addWithout([&](const Zone& zone) { return zone.multiplier > most; });
  return corners;
}

/// On the floor, just past the ends of the sides by which a piece of a stair or a ramp meets it.
void addCornersOfRise(const Piece& piece, const Surface& surface, std::vector<Corner>& corners) {
  constexpr double kOff = 0.02;  // metres
  const Relief relief;
  const double step = surface.agent().step;
  const auto isLevel = [](const Piece* ground) { return ground != nullptr && length(ground->plane.gradient) < 0.01; };
  if (piece.footing != Footing::kWalkable) return;
  for (std::size_t i = 0; i < piece.outline.size(); ++i) {
    const Vec3 a = piece.plane.lift(piece.outline[i]);
    const Vec3 b = piece.plane.lift(piece.outline[nextIndex(i, piece.outline.size())]);
    const Vec2 along = normalized(plan(b - a));
    const Vec2 outward = -leftOf(along);
    for (const auto& [end, onward] : {std::pair(a, -along), std::pair(b, along)}) {
      const auto groundAt = [&](double out, double on) {
        return surface.ground().pieceAt(end + atHeight(outward * out + onward * on, 0), step);
      };
      const Piece* floor = groundAt(kOff, -kOff);
      if (!isLevel(floor) || (isLevel(&piece) && std::abs(floor->bounds().lo.z - end.z) < relief.leastRiser)) continue;
      const Piece* beyond = groundAt(-kOff / 10, 2 * kOff);
      if (!isLevel(beyond) || std::abs(beyond->bounds().lo.z - floor->bounds().lo.z) > 0.01) continue;
      const Vec3 outside = floor->plane.lift(plan(end) + (outward - onward) * kOff);
      const std::array crossing{outside, outside - atHeight((outward + onward) * 0.5, 0)};
      const auto spot = surface.locate(floor->plane.lift(plan(end) + (outward + onward) * kOff));
      if (spot && relief.typeOf(crossing, surface) != EdgeType::kWalk) corners.push_back({*spot, outward, onward});
    }
  }
}

}  // namespace

std::vector<Corner> cornersOfDetours(const Surface& surface, const Zones& zones, double tolerance) {
  std::vector<Corner> corners = cornersOfZones(surface, zones, tolerance);
  const std::vector<Piece>& pieces = surface.ground().pieces();
  append(corners, parallelCollect<Corner>(pieces.size(), [&](std::size_t i, std::vector<Corner>& found) {
           addCornersOfRise(pieces[i], surface, found);
         }));
  return corners;
}

}  // namespace navbake
