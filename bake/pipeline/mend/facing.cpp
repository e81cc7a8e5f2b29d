// Tells rooms from solids among closed shells, whichever way their faces point.
#include <algorithm>
#include <numbers>

#include "bake/core/box_tree.h"
#include "bake/geometry/convex.h"
#include "bake/pipeline/mend/steps.h"
#include "bake/pipeline/starts.h"

namespace navbake {
namespace {

/// Shells this near together touch, in metres.
constexpr double kTouching = 0.02;
/// A sky is at least this high, in heights of the agent.
constexpr double kLeastSky = 10;

struct PlacedShell {
  const SolidMesh* mesh = nullptr;
  const Shell* shell = nullptr;

  [[nodiscard]] const Box3& bounds() const { return shell->bounds; }
  [[nodiscard]] double extent() const { return length(bounds().size()); }
  [[nodiscard]] bool facesIn() const { return shell->enclosesSpace() && shell->volume < 0; }
  [[nodiscard]] bool facesOut() const { return shell->closed && shell->enclosesSpace() && shell->volume > 0; }

  [[nodiscard]] bool holds(Vec3 point) const {
    if (!bounds().touches({point, point})) return false;
    int depth = 0;
    // A little askew, so that it is on no side of a level that is built on a grid.
    const Vec2 at = plan(point) + Vec2{1.3e-5, 0.7e-5};
    for (const std::uint32_t i : shell->triangles) {
      const Triangle& triangle = mesh->triangles[i];
      if (!encloses(std::array{triangle.a, triangle.b, triangle.c}, at)) continue;
      const Vec3 normal = triangle.areaNormal();
      if (normal.z != 0 && HeightPlane::through(triangle.a, normal).at(at) > point.z) depth += normal.z > 0 ? 1 : -1;
    }
    return depth != 0;
  }

  /// One that is only a little under the top has been sunk into the ground.
  [[nodiscard]] bool holdsStart(Vec3 start, const AgentProfile& agent) const {
    return holds(raised(start, sinkAllowance(agent))) && holds(raised(start, agent.height / 2));
  }
};

/// Furniture may be sunk a little into the floor or a wall, but nothing stands on the roof.
bool fitsIn(const Box3& thing, const Box3& room, const AgentProfile& agent) {
  const Box3 within = column(plan(room).grown(agent.radius), room.lo.z - agent.height, room.hi.z + 0.01);
  return nearestIn(within, thing.lo) == thing.lo && nearestIn(within, thing.hi) == thing.hi;
}

/// Whether the first of the shells, which are largest first, has all the others and every start in it.
bool holdsTheLevel(std::span<const PlacedShell> shells, std::span<const Vec3> starts, const AgentProfile& agent) {
  const PlacedShell& room = shells[0];
  if (shells.size() + starts.size() < 2 || room.bounds().size().z < agent.height ||
      !std::ranges::all_of(
          shells, [&](const auto& each) { return fitsIn(each.bounds(), room.bounds(), agent); }) ||
      !std::ranges::all_of(starts, [&](Vec3 start) { return room.holdsStart(start, agent); })) {
    return false;
  }
  // Walls and a roof that share corners are one shell too, so the largest things must be in it and not just in its
  // bounds.
  constexpr std::size_t kSamples = 8;
  for (const auto& [owner, shell] : shells.subspan(1, std::min(kSamples, shells.size() - 1))) {
    for (std::size_t i = 0; i < shell->triangles.size(); i += shell->triangles.size() / kSamples + 1) {
      const Triangle& triangle = owner->triangles[shell->triangles[i]];
      for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
        const Vec3 point = mix(corner, mix(shell->bounds.lo, shell->bounds.hi, 0.5), 0.25);
        if (!room.holds(atHeight(plan(point), std::max(point.z, room.bounds().lo.z + 0.01)))) return false;
      }
    }
  }
  return true;
}

/// Whether it is as high and as full as a sky. An island over the plane of the sea has no bottom either, but tapers.
bool isDome(const PlacedShell& dome, const AgentProfile& agent) {
  constexpr double kLeastShare = 0.45;  // of its bounds; half a ball fills 0.52
  const Vec3 size = dome.bounds().size();
  return size.z >= kLeastSky * agent.height && size.z >= length(plan(size)) / 5 &&
         dome.shell->volume >= kLeastShare * size.x * size.y * size.z;
}

/// Whether it is a ball, or the top of one, and has half or more of the smaller shells in it.
bool isBallOver(const PlacedShell& dome, std::span<const PlacedShell> smaller, const AgentProfile& agent) {
  const Box3& bounds = dome.bounds();
  const double radius = bounds.size().x / 2;
  const Vec3 centre = atHeight(plan(mix(bounds.lo, bounds.hi, 0.5)), bounds.hi.z - radius);
  const auto isRound = [&](std::uint32_t i) {
    const auto [a, b, c, object, number] = dome.mesh->triangles[i];
    return std::max({a.z, b.z, c.z}) < bounds.lo.z + kTouching ||
           std::ranges::all_of(
               std::array{a, (a + b + c) * (1.0 / 3)},
               [&](Vec3 p) { return std::abs(distance(p, centre) / radius - 0.97) < 0.06; });
  };
  const auto isInside = [&](const PlacedShell& each) {
    return std::max(distance(each.bounds().lo, centre), distance(each.bounds().hi, centre)) < radius;
  };
  return isDome(dome, agent) && std::ranges::all_of(dome.shell->triangles, isRound) && !smaller.empty() &&
         2 * std::ranges::count_if(smaller, isInside) >= std::ssize(smaller);
}

/// Whether one of the shells, which are largest first, is a dome over the level, though ground may go on beyond it.
bool isSky(std::size_t index, std::span<const PlacedShell> shells, std::span<const Vec3> starts,
           const AgentProfile& agent) {
  constexpr std::size_t kMostLarger = 8;  // such as the ground, the sea and more layers of sky
  const PlacedShell& dome = shells[index];
  if (starts.empty()) return index <= kMostLarger && isBallOver(dome, shells.subspan(index + 1), agent);
  return std::ranges::all_of(starts, [&](Vec3 start) {
    return dome.holds(raised(start, kLeastSky * agent.height)) && dome.holdsStart(start, agent);
  });
}

/// The shells that face inward and are no rooms. `shells` are largest first.
std::vector<std::uint32_t> insideOutSolids(std::span<const PlacedShell> shells, std::span<const Vec3> starts,
                                           bool otherWaysIn, const AgentProfile& agent) {
  enum class Kind : std::uint8_t { kOther, kUnsure, kRoom, kSolid };
  const BoxTree tree = BoxTree::of(shells, [](const PlacedShell& each) { return each.bounds().grown(kTouching); });
  const auto kindOf = [&](std::uint32_t index) {
    const PlacedShell& own = shells[index];
    if (!own.facesIn()) return Kind::kOther;
    const Box3& bounds = own.bounds();
    const double body = std::numbers::pi * agent.radius * agent.radius * agent.height;
    if (bounds.size().z < agent.height || -own.shell->volume < body) return Kind::kSolid;
    if (std::ranges::any_of(starts, [&](Vec3 start) { return own.holdsStart(start, agent); })) return Kind::kRoom;
    const auto standsOn = [&](Vec3 start) {
      return own.holds(raised(start, -agent.height / 2)) || own.holds(raised(start, -agent.height));
    };
    if (std::ranges::any_of(starts, standsOn)) return Kind::kSolid;
    const bool mayBeEntered = otherWaysIn || !own.shell->closed;
    Kind kind = Kind::kUnsure;
    for (const std::uint32_t other : tree.touching(bounds)) {
      const Box3& theirs = shells[other].bounds();
      const bool furnishes = mayBeEntered && shells[other].extent() < 0.9 * own.extent() &&
                             fitsIn(theirs, bounds, agent) &&
                             own.holds(raised(mix(theirs.lo, theirs.hi, 0.5), kTouching));
      const bool surrounds = other < index && shells[other].facesOut() && shells[other].mesh == own.mesh &&
                             shells[other].holds(mix(bounds.lo, bounds.hi, 0.5));
      if (furnishes || surrounds) return Kind::kRoom;
      // A room has no outside for anything to stand on or against.
      if (!shells[other].facesIn() && !fitsIn(theirs, bounds, agent)) kind = Kind::kSolid;
    }
    // Walls and a ceiling may well stand on a wider floor, unless the starts show that the level is outside them.
    return own.shell->closed || !starts.empty() ? kind : Kind::kUnsure;
  };
  std::vector<Kind> kinds;
  std::vector<std::uint32_t> solids;
  for (std::uint32_t i = 0; i < shells.size(); ++i) {
    if (kinds.emplace_back(kindOf(i)) == Kind::kSolid) solids.push_back(i);
  }
  // Pieces of a kit are mirrored together.
  for (std::size_t done = 0; done < solids.size(); ++done) {
    tree.forEach(shells[solids[done]].bounds(), [&](std::uint32_t other) {
      if (kinds[other] != Kind::kUnsure) return;
      kinds[other] = Kind::kSolid;
      solids.push_back(other);
    });
  }
  return solids;
}

}  // namespace

std::vector<std::uint32_t> misturnedShells(std::span<const SolidMesh> meshes, std::span<const Vec3> starts,
                                           bool otherWaysIn, const AgentProfile& agent) {
  std::vector<PlacedShell> shells;
  for (const SolidMesh& mesh : meshes) {
    for (const Shell& shell : mesh.shells.all) shells.push_back({&mesh, &shell});
  }
  if (std::ranges::none_of(shells, [](const PlacedShell& each) { return each.shell->enclosesSpace(); })) return {};
  std::ranges::stable_sort(shells, std::greater(), &PlacedShell::extent);
  std::vector<std::uint32_t> turned;
  if (std::ranges::any_of(shells, &PlacedShell::facesIn)) turned = insideOutSolids(shells, starts, otherWaysIn, agent);
  for (std::uint32_t i = 0; i < shells.size(); ++i) {
    if (!shells[i].shell->enclosesSpace() || shells[i].facesIn()) continue;
    const bool mayHoldAll = i == 0 && (shells[i].shell->closed || isDome(shells[i], agent));
    if ((mayHoldAll && holdsTheLevel(shells, starts, agent)) || isSky(i, shells, starts, agent)) turned.push_back(i);
  }
  std::vector<std::uint32_t> triangles;
  for (const std::uint32_t i : turned) shells[i].mesh->appendNumbers(*shells[i].shell, triangles);
  return triangles;
}

}  // namespace navbake
