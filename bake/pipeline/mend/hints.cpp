// The shapes of things that are drawn but that nobody bumps into: coarse levels of detail, grass, decals and the sky.
#include <algorithm>
#include <charconv>
#include <map>

#include "bake/core/box_tree.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/pipeline/mend/steps.h"

namespace navbake {
namespace {

Vec3 centreOf(const Box3& box) { return mix(box.lo, box.hi, 0.5); }

/// One of a set of meshes that are the same thing in less and less detail.
struct DetailLevel {
  const SolidMesh* mesh = nullptr;
  std::string stem;
  unsigned rank = 0;  // 0 is the finest
  Box3 bounds;
};

/// Less the marks that part it from a suffix.
std::string stemOf(const std::string& name) { return name.substr(0, name.find_last_not_of("_-. ") + 1); }

/// From the last "lod" that has a number after it, in a name or else in its parent's.
std::optional<DetailLevel> detailLevelOf(const Object& object) {
  std::vector<std::string> names{object.name};
  append(names, object.aliases);
  for (const std::string& each : names) {
    const std::string name = lowerCase(each);
    for (std::size_t at = name.size(); at > 0 && (at = name.rfind("lod", at - 1)) != std::string::npos;) {
      DetailLevel level{.stem = stemOf(name.substr(0, at))};
      const std::size_t digits = std::min(name.find_first_not_of("_- ", at + 3), name.size());
      if (std::from_chars(name.data() + digits, name.data() + name.size(), level.rank).ec == std::errc{}) return level;
    }
  }
  return std::nullopt;
}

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
  const Vec3 size = shell.bounds.size();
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

/// Whether it has the middles of most other shells within its bounds.
bool spansTheLevel(const Shell& sky, std::span<const SolidMesh> meshes) {
  std::ptrdiff_t votes = 0;
  for (const SolidMesh& mesh : meshes) {
    for (const Shell& shell : mesh.shells.all) {
      const Vec3 centre = centreOf(shell.bounds);
      if (&shell != &sky) votes += plan(sky.bounds).contains(plan(centre)) && centre.z < sky.bounds.hi.z ? 1 : -1;
    }
  }
  constexpr double kLeastHeight = 10;  // metres
  return votes > 0 && sky.bounds.size().z > kLeastHeight;
}

}  // namespace

std::vector<std::uint32_t> coarseLevels(const Sector& sector, std::span<const SolidMesh> meshes) {
  std::vector<DetailLevel> levels;
  for (const SolidMesh& mesh : meshes) {
    const Object& object = sector.objects[mesh.triangles[0].object];
    auto level = object.ranked ? detailLevelOf(object) : std::nullopt;
    if (!level) continue;
    level->mesh = &mesh;
    level->bounds = mesh.bounds();
    levels.push_back(std::move(*level));
  }
  if (levels.empty()) return {};
  // The finest may have the bare name, with the number that Blender gives a copy.
  for (const SolidMesh& mesh : meshes) {
    const Object& object = sector.objects[mesh.triangles[0].object];
    const std::string name = lowerCase(object.name);
    if (!object.ranked && !name.empty()) levels.push_back({&mesh, name.substr(0, name.rfind('.')), 0, mesh.bounds()});
  }
  const BoxTree tree = BoxTree::of(levels, [](const DetailLevel& level) { return level.bounds; });
  const auto holdsCentre = [](const Box3& box, const Box3& other) {
    return box.grown(0.01).touches({centreOf(other), centreOf(other)});
  };
  std::vector<std::uint32_t> coarse;
  for (const DetailLevel& own : levels) {
    const auto isFiner = [&](std::uint32_t i) {
      const DetailLevel& other = levels[i];
      return other.rank < own.rank && other.stem == own.stem &&
             (holdsCentre(own.bounds, other.bounds) || holdsCentre(other.bounds, own.bounds));
    };
    if (own.rank == 0 || std::ranges::none_of(tree.touching(own.bounds.grown(0.01)), isFiner)) continue;
    for (const Shell& shell : own.mesh->shells.all) own.mesh->appendNumbers(shell, coarse);
  }
  return coarse;
}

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
          (hint == Tag::kSky && spansTheLevel(shell, meshes))) {
        mesh.appendNumbers(shell, confirmed);
      }
    }
  }
  return confirmed;
}

}  // namespace navbake
