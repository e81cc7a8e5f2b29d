#include "bake/pipeline/diagnose.h"

#include <algorithm>
#include <array>

#include "bake/core/text.h"
#include "bake/surface/steep.h"

namespace navbake {
namespace {

/// Of the triangles that block.
struct Survey {
  std::array<double, 6> floorArea{};     // for each UpAxis, the area that would be walkable
  std::array<double, 6> lowFloorArea{};  // of that, what is in the half of the level that would be the lower
  double area = 0;
  double shortestSide = kInfinity;
  std::size_t triangles = 0;
  Box3 bounds;

  [[nodiscard]] double floorFor(UpAxis up) const { return floorArea.at(static_cast<std::size_t>(up)); }
};

Vec3 directionOf(UpAxis axis, const Frame& frame) {
  return normalized(frame.toWorking(Frame{axis, 1}.toFile({0, 0, 1})));
}

UpAxis opposite(UpAxis axis) { return static_cast<UpAxis>((static_cast<int>(axis) + 3) % 6); }

Box3 boundsOfSolids(const Scene& scene) {
  Box3 bounds;
  for (const Sector& sector : scene.sectors) {
    for (const Triangle& triangle : sector.triangles) {
      if (sector.blocks(triangle)) bounds.addBox(triangle.bounds());
    }
  }
  return bounds;
}

bool isFlattestAlongOtherAxis(const Box3& bounds, const Frame& frame) {
  const UpAxis other = frame.up == UpAxis::kZ ? UpAxis::kY : UpAxis::kZ;
  return 2 * std::abs(dot(bounds.size(), directionOf(other, frame))) <= bounds.size().z;
}

bool isHuge(const Box3& bounds, const AgentProfile& agent) {
  return std::min({bounds.size().x, bounds.size().y, bounds.size().z}) >= 80 * agent.height;
}

Survey survey(const Scene& scene, const AgentProfile& agent) {
  std::array<Vec3, 6> ups;
  for (std::size_t i = 0; i < ups.size(); ++i) ups[i] = directionOf(static_cast<UpAxis>(i), scene.frame);
  const double leastUpward = leastWalkableUpward(agent);
  Survey result{.bounds = boundsOfSolids(scene)};
  const Vec3 middle = mix(result.bounds.lo, result.bounds.hi, 0.5);
  for (const Sector& sector : scene.sectors) {
    for (const Triangle& triangle : sector.triangles) {
      if (!sector.blocks(triangle)) continue;
      const Vec3 normal = triangle.areaNormal();
      const double twiceArea = length(normal);
      for (std::size_t i = 0; i < ups.size(); ++i) {
        if (dot(normal, ups[i]) < leastUpward * twiceArea) continue;
        result.floorArea[i] += twiceArea / 2;
        if (dot(triangle.a - middle, ups[i]) <= 0) result.lowFloorArea[i] += twiceArea / 2;
      }
      result.area += twiceArea / 2;
      ++result.triangles;
      if (triangle.hasArea()) {
        result.shortestSide = std::min({result.shortestSide, distance(triangle.a, triangle.b),
                                        distance(triangle.b, triangle.c), distance(triangle.c, triangle.a)});
      }
    }
  }
  return result;
}

/// The other usual up axis, if the level is flattest along it and most of its faces look that way.
std::optional<std::string> doubtAboutAxis(const Survey& level, const Frame& frame) {
  const UpAxis other = frame.up == UpAxis::kZ ? UpAxis::kY : UpAxis::kZ;
  if (level.floorFor(other) <= 2 * level.floorFor(frame.up) || !isFlattestAlongOtherAxis(level.bounds, frame)) {
    return std::nullopt;
  }
  return other == UpAxis::kZ ? "the level looks Z-up; try --up z" : "the level looks Y-up; try --up y";
}

/// A tall corridor or a shaft is flat that way too, but it has a wall on both hands where a level has one ground.
bool liesOnItsSide(const Survey& level, const Frame& frame, const AgentProfile& agent) {
  const UpAxis other = frame.up == UpAxis::kZ ? UpAxis::kY : UpAxis::kZ;
  const auto low = [&](UpAxis up) { return level.lowFloorArea.at(static_cast<std::size_t>(up)); };
  return level.bounds.size().z > 3 * agent.height && low(other) > 2 * low(opposite(other)) &&
         low(other) > level.floorFor(frame.up);
}

std::string sizeText(const Survey& level) {
  const Vec3 size = level.bounds.size();
  return formatNumber(size.x) + " by " + formatNumber(size.y) + " m and " + formatNumber(size.z) + " m high";
}

/// Rooms and props of a hundred times their size make a level tall and coarse, with walls and nothing of an agent's
/// size.
std::optional<std::string> doubtAboutUnits(const Survey& level, const Frame& frame, const AgentProfile& agent) {
  const bool coarse = level.area > 1000 * agent.height * agent.height * static_cast<double>(level.triangles);
  const double walls = level.area - level.floorFor(frame.up) - level.floorFor(opposite(frame.up));
  const bool built = level.shortestSide > agent.height && 4 * walls > level.floorFor(frame.up);
  if (frame.unitsPerMetre != 1 || !coarse || !built || !isHuge(level.bounds, agent)) return std::nullopt;
  return "the level measures " + sizeText(level) + ", so it may be in centimetres; try --units-per-metre 100";
}

}  // namespace

std::string explainEmptyResult(const Scene& scene, const AgentProfile& agent) {
  const Survey level = survey(scene, agent);
  if (std::ranges::all_of(scene.sectors, [](const Sector& sector) { return sector.triangles.empty(); })) {
    return "no geometry could be read, or the collision rules leave none";
  }
  if (level.triangles == 0) {
    return "every object is tagged, as a door, water or a volume for instance, which nobody stands on; rename the "
           "ground or change the rules under [tags] in the config";
  }
  if (auto doubt = doubtAboutAxis(level, scene.frame)) return *doubt;
  if (level.floorFor(opposite(scene.frame.up)) > 2 * level.floorFor(scene.frame.up)) {
    return "its faces point down; flip their normals (their winding order) when exporting";
  }
  const Vec3 size = level.bounds.size();
  if (std::max(size.x, size.y) < 4 * agent.radius) {
    return "the agent fits nowhere, as the level measures only " + sizeText(level) + "; check --radius (" +
           formatNumber(agent.radius) + " m), and --units-per-metre (" + formatExact(scene.frame.unitsPerMetre) +
           "; centimetres are 100)";
  }
  if (level.floorFor(scene.frame.up) == 0) {
    return "no face is within " + formatNumber(agent.slope) + " degrees of level; check --up (" +
           std::string(nameOf(scene.frame.up)) + ") and --slope";
  }
  if (auto doubt = doubtAboutUnits(level, scene.frame, agent)) return *doubt;
  return "the agent fits nowhere: of " + formatNumber(level.floorFor(scene.frame.up), 2) +
         " square metres of floor, none is " + formatNumber(2 * agent.radius) + " m wide with " +
         formatNumber(agent.height) + " m of headroom and outside all solids; check --radius, --height and " +
         "--units-per-metre";
}

std::optional<std::string> doubtAboutFrame(const Scene& scene, const AgentProfile& agent, bool hasStart) {
  // Its bounds clear nearly every level, and are much quicker to find.
  const Box3 bounds = boundsOfSolids(scene);
  if (!isFlattestAlongOtherAxis(bounds, scene.frame) && !isHuge(bounds, agent)) return std::nullopt;
  const Survey level = survey(scene, agent);
  const auto axis = scene.statesUp || hasStart ? std::nullopt : doubtAboutAxis(level, scene.frame);
  if (axis && liesOnItsSide(level, scene.frame, agent)) {
    return *axis + ", or if it is meant to stand as it does, say --up " + std::string(nameOf(scene.frame.up));
  }
  const auto units = scene.statesUnits ? std::nullopt : doubtAboutUnits(level, scene.frame, agent);
  return units ? std::optional(*units + ", or if it is in metres, say --units-per-metre 1") : std::nullopt;
}

}  // namespace navbake
