// The shapes that bear out a hint: grass, decals, water and the sky.
#include <algorithm>
#include <map>

#include "bake/pipeline/mend/steps.h"

namespace navbake {
namespace {

/// Whether these upward faces are the arch of a frond: too narrow to stand on, and not flat as treads and tiles are.
bool areFronds(std::span<const std::uint32_t> faces, const SolidMesh& mesh) {
  constexpr double kWidest = 0.35;          // metres
  constexpr double kFlat = 0.98;            // the upward part of a unit normal
  std::map<std::uint64_t, double> outline;  // the length of each side that no other face shares
  double area = 0;
  double flat = 0;
  for (const std::uint32_t i : faces) {
    const Triangle triangle = mesh.triangles[i];
    area += length(triangle.areaNormal()) / 2;
    flat += normalized(triangle.areaNormal()).z > kFlat ? length(triangle.areaNormal()) / 2 : 0;
    const std::array points{triangle.a, triangle.b, triangle.c};
    const auto& corners = mesh.shells.corners[i];
    for (std::size_t k = 0; k < 3; ++k) {
      const std::size_t next = (k + 1) % 3;
      if (outline.erase(sideKey(corners[next], corners[k])) > 0) continue;
      outline[sideKey(corners[k], corners[next])] = distance(points[k], points[next]);
    }
  }
  double around = 0;
  for (const auto& [side, size] : outline) around += size;
  return 2 * area <= kWidest * around && flat <= area / 2;
}

/// A few open cards that stand up or arch over, and not a lawn, a block or a hedge as long as a wall.
bool isTuft(const SolidMesh& mesh, const Shell& shell) {
  constexpr Vec3 kLargest{3, 3, 2};  // metres
  constexpr Vec2 kBlade{0.25, 1};    // across and high: a modelled blade or a flower's head, of any shape
  const Vec3 size = shell.bounds.size();
  if (length(plan(size)) <= kBlade.x && size.z <= kBlade.y) return true;
  if (shell.enclosesSpace() || size.x > kLargest.x || size.y > kLargest.y || size.z > kLargest.z) return false;
  double area = 0;
  double level = 0;
  std::vector<std::uint32_t> upward;
  for (const std::uint32_t i : shell.triangles) {
    const Vec3 normal = mesh.triangles[i].areaNormal();
    area += length(normal);
    level += std::abs(normal.z) > length(plan(normal)) ? length(normal) : 0;
    if (normal.z > length(plan(normal))) upward.push_back(i);
  }
  return level < area / 8 || (size.z > length(plan(size)) / 4 && areFronds(upward, mesh));
}

/// An open sheet that is level but for ripples.
bool isWaterSurface(const SolidMesh& mesh, const Shell& shell) {
  constexpr double kRipple = 0.02;  // of its width
  const auto isLevel = [&](std::uint32_t i) {
    const Vec3 normal = mesh.triangles[i].areaNormal();
    return std::abs(normal.z) >= 2 * length(plan(normal));
  };
  return !shell.enclosesSpace() && shell.bounds.size().z <= kRipple * length(plan(shell.bounds.size())) &&
         std::ranges::all_of(shell.triangles, isLevel);
}

/// Whether it has the middles of most other shells within its bounds.
bool spansTheLevel(const Shell& sky, std::span<const SolidMesh> meshes) {
  std::ptrdiff_t votes = 0;
  for (const SolidMesh& mesh : meshes) {
    for (const Shell& shell : mesh.shells.all) {
      const Vec3 centre = mix(shell.bounds.lo, shell.bounds.hi, 0.5);
      if (&shell != &sky) votes += plan(sky.bounds).contains(plan(centre)) && centre.z < sky.bounds.hi.z ? 1 : -1;
    }
  }
  constexpr double kLeastHeight = 10;  // metres
  return votes > 0 && sky.bounds.size().z > kLeastHeight;
}

}  // namespace

std::vector<std::uint32_t> confirmedHints(const Sector& sector, std::span<const SolidMesh> meshes) {
  if (std::ranges::all_of(sector.objects, [](const Object& object) { return object.hint == Tag::kNone; })) return {};
  std::vector<std::uint32_t> confirmed = doorLeaves(sector, meshes);
  for (const SolidMesh& mesh : meshes) {
    const auto hintOf = [&](std::uint32_t i) { return sector.objects[mesh.triangles[i].object].hint; };
    for (const Shell& shell : mesh.shells.all) {
      const Tag hint = hintOf(shell.triangles[0]);
      if (hint == Tag::kNone || std::ranges::count(shell.triangles, hint, hintOf) < std::ssize(shell.triangles)) {
        continue;
      }
      if ((hint == Tag::kFoliage && isTuft(mesh, shell)) || (hint == Tag::kDecal && !shell.enclosesSpace()) ||
          (hint == Tag::kWater && isWaterSurface(mesh, shell)) || (hint == Tag::kSky && spansTheLevel(shell, meshes))) {
        mesh.appendNumbers(shell, confirmed);
      }
    }
  }
  return confirmed;
}

}  // namespace navbake
