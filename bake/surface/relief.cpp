#include "bake/surface/relief.h"

#include "bake/surface/body.h"

namespace navbake {
namespace {

/// A route is a slope when this much of it is inclined, in metres, or half of it if that is less.
constexpr double kLeastSlopeLength = 0.5;

/// A change of level between two stretches of walkable ground.
struct Riser {
  Vec3 before;
  Vec3 after;

  [[nodiscard]] double rise() const { return after.z - before.z; }
};

std::vector<Riser> risersOf(const std::vector<GroundSpan>& spans, const Relief& relief) {
  std::vector<Riser> risers;
  const GroundSpan* last = nullptr;
  for (const GroundSpan& span : spans) {
    // A rough piece may have the riser in it.
    if (span.piece->footing != Footing::kWalkable || span.piece->roughness > relief.leastRiser) continue;
    if (last != nullptr &&
        std::abs(span.from.z - last->to.z) >= relief.leastRiser + last->piece->roughness + span.piece->roughness) {
      risers.push_back({last->to, span.from});
    }
    last = &span;
  }
  return risers;
}

/// Whether a tread from this riser there is another that goes the same way. It looks all round, since a route may
/// cross one step of a flight at a slant. A lone kerb, or a sill that is stepped over, is no flight.
bool isInFlight(const Riser& riser, const Relief& relief, const Surface& surface) {
  constexpr int kHeadings = 8;
  std::vector<GroundSpan> spans;
  for (int k = 0; k < kHeadings; ++k) {
    const double angle = radians(360.0 * k / kHeadings + 5);
    const Vec2 reach = Vec2{std::cos(angle), std::sin(angle)} * relief.deepestTread;
    const Vec2 middle = plan(mix(riser.before, riser.after, 0.5));
    for (const auto& [start, sign] : {std::pair(riser.after, riser.rise()), std::pair(riser.before, -riser.rise())}) {
      spans.clear();
      surface.ground().follow(start, middle + reach, surface.agent().step, spans);
      for (const Riser& other : risersOf(spans, relief)) {
        const bool beyond = (other.after.z - start.z) * sign >= relief.leastRiser * std::abs(sign);
        if (other.rise() * sign > 0 && beyond) return true;
      }
    }
  }
  return false;
}

}  // namespace

EdgeType Relief::typeOf(std::span<const Vec3> route, const Surface& surface) const {
  const std::vector<GroundSpan> spans = surface.ground().under(route, surface.agent().step);
  for (const Riser& riser : risersOf(spans, *this)) {
    if (isInFlight(riser, *this, surface)) return EdgeType::kStairs;
  }
  const double leastGradient = std::tan(radians(leastSlope));
  double total = 0;
  double inclined = 0;
  for (const auto& [from, to, piece] : spans) {
    const double size = distance(from, to);
    total += size;
    if (piece->footing == Footing::kWalkable && length(piece->plane.gradient) >= leastGradient) inclined += size;
  }
  return inclined > std::min(kLeastSlopeLength, total / 2) ? EdgeType::kSlope : EdgeType::kWalk;
}

}  // namespace navbake
