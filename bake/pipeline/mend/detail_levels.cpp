// Sets of meshes that are one thing in less and less detail, as their names and their places show.
#include <algorithm>
#include <charconv>
#include <limits>

#include "bake/core/box_tree.h"
#include "bake/core/lists.h"
#include "bake/core/pattern.h"
#include "bake/pipeline/mend/steps.h"

namespace navbake {
namespace {

struct DetailLevel {
  static constexpr unsigned kBillboard = std::numeric_limits<unsigned>::max();

  const SolidMesh* mesh = nullptr;
  Box3 bounds;
  std::string stem;   // the words before its number, each with a '_' after it
  std::string plain;  // likewise, all its words but "lod" and its number
  std::string group;  // likewise, the name of the node that holds it and others
  unsigned rank = 0;  // 0 is the finest
  bool bare = false;  // its name has no number
  bool collider = false;

  /// What is there to collide comes before all that is drawn.
  [[nodiscard]] bool isFinerThan(const DetailLevel& other) const {
    return std::pair(!collider, rank) < std::pair(!other.collider, other.rank);
  }

  /// As House_Roof does with House, or Roof does where both are under a node named House.
  [[nodiscard]] bool mayShareAThingWith(const DetailLevel& other) const {
    return stem.starts_with(other.stem) || other.stem.starts_with(stem) ||
           (!group.empty() && group == other.group && stem.starts_with(group));
  }
};

/// Less the number that Blender or Unity gives a copy.
std::string bareStemOf(const std::string& name) {
  return wordsOf(name.substr(0, name.ends_with(')') ? name.rfind('(') : name.rfind('.'))) + '_';
}

/// Reads the last "lod" in a name that has a number after it. At the very end, it needs none.
bool readRank(const std::string& name, DetailLevel& level) {
  std::string words = wordsOf(name);
  if (words.ends_with("_lod")) words += "_1";
  for (std::size_t at = words.size(); at > 0 && (at = words.rfind("lod_", at - 1)) != std::string::npos;) {
    if (std::from_chars(words.data() + at + 4, words.data() + words.size(), level.rank).ec != std::errc{}) continue;
    level.stem = words.substr(0, at);
    const std::string bare = bareStemOf(name);
    level.plain = level.stem + bare.substr(std::min(bare.find('_', at + 4), bare.size() - 1) + 1);
    return true;
  }
  return false;
}

void addLevelsOf(const SolidMesh& mesh, const Object& object, std::vector<DetailLevel>& levels) {
  DetailLevel level{.mesh = &mesh, .bounds = mesh.bounds(), .collider = object.role == Role::kCollider};
  std::vector<std::string> names{object.name};
  append(names, object.aliases);
  // A collider's last alias is the name of what it stands for.
  if (level.collider) std::ranges::reverse(names);
  append(names, object.parents);
  level.bare = !object.ranked || std::ranges::none_of(names, [&](const auto& name) { return readRank(name, level); });
  if (level.bare) level.stem = bareStemOf(names[0]);
  if (!object.parents.empty()) level.group = bareStemOf(object.parents[0]);
  levels.push_back(level);
  if (!level.bare || !object.ranked) return;
  level.rank = DetailLevel::kBillboard;
  levels.push_back(std::move(level));
}

bool holdsCentre(const Box3& box, const Box3& other) {
  const Vec3 centre = mix(other.lo, other.hi, 0.5);
  return box.grown(0.01).touches({centre, centre});
}

/// Whether two boxes have much the same height, and much the same width seen from above.
bool areAlike(const Box3& a, const Box3& b) {
  const auto isNear = [](double one, double other) { return std::abs(one - other) <= 0.01 + std::max(one, other) / 3; };
  return holdsCentre(a, b) && isNear(a.size().z, b.size().z) && isNear(length(plan(a.size())), length(plan(b.size())));
}

/// A finer level with the same stem need only be in its place, as does Arch_Cube for Arch_LOD1_Cube. One may also be in
/// parts with related names, or be a billboard's tree. Such names are no proof, so those must together have its size.
bool isCoarse(const DetailLevel& own, std::span<const DetailLevel> levels, const BoxTree& tree) {
  Box3 related;
  for (const std::uint32_t i : tree.touching(own.bounds.grown(0.01))) {
    const DetailLevel& other = levels[i];
    if (!other.isFinerThan(own)) continue;
    if (other.stem == own.stem || (other.bare && other.stem == own.plain)) {
      if (!own.bare && (holdsCentre(own.bounds, other.bounds) || holdsCentre(other.bounds, own.bounds))) return true;
    } else if (!other.bare && own.mayShareAThingWith(other)) {
      related.addBox(other.bounds);
    }
  }
  return !related.empty() && areAlike(own.bounds, related);
}

}  // namespace

std::vector<std::uint32_t> coarseLevels(const Sector& sector, std::span<const SolidMesh> meshes) {
  if (std::ranges::none_of(sector.objects, &Object::ranked)) return {};
  std::vector<DetailLevel> levels;
  for (const SolidMesh& mesh : meshes) addLevelsOf(mesh, sector.objects[mesh.triangles[0].object], levels);
  const BoxTree tree = BoxTree::of(levels, [](const DetailLevel& level) { return level.bounds; });
  std::vector<std::uint32_t> coarse;
  for (const DetailLevel& level : levels) {
    if ((!level.bare || level.rank > 0) && isCoarse(level, levels, tree)) level.mesh->appendNumbers(coarse);
  }
  return coarse;
}

}  // namespace navbake
