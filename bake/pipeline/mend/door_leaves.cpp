// Kits name both a door's leaf and the wall round it "door", so only their shapes tell them apart.
#include <algorithm>

#include "bake/core/box_tree.h"
#include "bake/core/lists.h"
#include "bake/geometry/convex.h"
#include "bake/pipeline/mend/steps.h"
#include "bake/zones/props.h"

namespace navbake {
namespace {

// In metres.
constexpr Interval kLeafWidth{0.4, 5};
constexpr Interval kLeafHeight{1.5, 6};
constexpr double kDeepestLeaf = 1;    // with its handles
constexpr double kThinLeaf = 0.15;    // no wall of a kit is so thin
constexpr double kWidestJoint = 0.2;  // between a leaf and its wall

/// An upright slab, and what has been found round it.
struct Leaf {
  const SolidMesh* mesh = nullptr;
  Vec2 facing;
  Box3 extent;  // in its own frame
  double thickness = 0;
  std::array<bool, 3> framed{};          // on the left, on the right and above
  Interval wall{kInfinity, -kInfinity};  // through it
  bool swung = false;                    // from where the level has it
  bool backed = false;                   // something is before or behind its middle

  /// x runs along it, and y through it.
  [[nodiscard]] Vec3 toLocal(Vec3 p) const { return {cross(facing, plan(p)), dot(facing, plan(p)), p.z}; }

  [[nodiscard]] bool holds(const Triangle& triangle) const {
    return std::ranges::all_of(std::array{toLocal(triangle.a), toLocal(triangle.b), toLocal(triangle.c)},
                               [&](Vec3 corner) { return extent.touches({corner, corner}); });
  }

  /// Whether it has no opening at a share of its height, as a frame has. It may be made of bars.
  [[nodiscard]] bool isShutAt(double share) const {
    constexpr double kWidestSlot = 0.25;  // metres
    const double height = mix(extent.lo.z, extent.hi.z, share);
    std::vector<Interval> parts;
    for (const Triangle& triangle : mesh->triangles) {
      const Box3 box = boxAround(std::array{toLocal(triangle.a), toLocal(triangle.b), toLocal(triangle.c)});
      if (std::max(box.lo.z - height, height - box.hi.z) < kWidestSlot / 2) parts.push_back({box.lo.x, box.hi.x});
    }
    unite(parts, kWidestSlot);
    return parts.size() == 1 && parts[0].size() > extent.size().x - 2 * kWidestSlot;
  }

  /// About one of its upright edges.
  [[nodiscard]] Leaf swungBy(double degrees, double hinge) const {
    const Vec3 pivot{hinge, mix(extent.lo.y, extent.hi.y, 0.5), 0};
    Leaf other{.mesh = mesh, .facing = turned(facing, radians(degrees)), .thickness = thickness, .swung = true};
    const Vec3 shift = other.toLocal(atHeight(leftOf(facing) * pivot.x + facing * pivot.y, 0)) - pivot;
    other.extent = {extent.lo + shift, extent.hi + shift};
    return other;
  }

  void notice(const Triangle& triangle) {
    const bool parallel = std::abs(dot(plan(normalized(triangle.areaNormal())), facing)) > (swung ? 0.9 : 0.7);
    const Vec3 centre = mix(extent.lo, extent.hi, 0.5);
    const std::array<Box2, 4> probes{{{{extent.lo.x - kWidestJoint, centre.z}, {extent.lo.x, centre.z + 0.1}},
                                      {{extent.hi.x, centre.z}, {extent.hi.x + kWidestJoint, centre.z + 0.1}},
                                      {{centre.x, extent.hi.z}, {centre.x + 0.1, extent.hi.z + kWidestJoint}},
                                      {{centre.x, centre.z}, {centre.x + 0.1, centre.z + 0.1}}}};
    for (std::size_t side = 0; side < probes.size(); ++side) {
      Convex3 part;  // as seen from in front
      for (const Vec3 corner : {toLocal(triangle.a), toLocal(triangle.b), toLocal(triangle.c)}) {
        part.push_back({corner.x, corner.z, corner.y - centre.y});
      }
      if (!clipToBox(part, probes.at(side))) continue;
      const Box3 box = boxAround(part);
      if (!parallel || box.lo.z > kDeepestLeaf || box.hi.z < -kDeepestLeaf) continue;
      (side == 3 ? backed : framed.at(side)) = true;
      if (side == 2) wall = {std::min(wall.lo, box.lo.z), std::max(wall.hi, box.hi.z)};
    }
  }

  [[nodiscard]] bool fillsAnOpening() const {
    if (!framed[0] || !framed[1]) return false;
    if (swung) return framed[2] && !backed && thickness <= kThinLeaf;
    return framed[2] ? thickness <= kThinLeaf || thickness < wall.size() - 0.01 : thickness <= kThinLeaf / 2;
  }
};

std::optional<Leaf> leafOf(const SolidMesh& mesh, const Box3& bounds) {
  if (bounds.size().z < kLeafHeight.lo || bounds.size().z > kLeafHeight.hi) return std::nullopt;
  // The mean direction of its upright faces, with angles doubled so that front and back agree.
  Vec2 doubled;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec2 normal = plan(triangle.areaNormal());
    const Vec2 unit = normalized(normal);
    doubled = doubled + Vec2{unit.x * unit.x - unit.y * unit.y, 2 * unit.x * unit.y} * length(normal);
  }
  const double angle = std::atan2(doubled.y, doubled.x) / 2;
  Leaf leaf{&mesh, {std::cos(angle), std::sin(angle)}};
  std::array<double, 2> areas{};  // of the front and the back
  std::array<double, 2> moments{};
  for (const Triangle& triangle : mesh.triangles) {
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) leaf.extent.add(leaf.toLocal(corner));
    const double area = dot(plan(triangle.areaNormal()), leaf.facing) / 2;
    areas.at(area > 0 ? 0 : 1) += std::abs(area);
    moments.at(area > 0 ? 0 : 1) += std::abs(area) * leaf.toLocal(triangle.a + triangle.b + triangle.c).y / 3;
  }
  const Vec3 size = leaf.extent.size();
  if (size.x < kLeafWidth.lo || size.x > kLeafWidth.hi || size.y > kDeepestLeaf || !leaf.isShutAt(0.23) ||
      !leaf.isShutAt(0.6)) {
    return std::nullopt;
  }
  if (std::min(areas[0], areas[1]) > 0) leaf.thickness = std::abs(moments[0] / areas[0] - moments[1] / areas[1]);
  return leaf;
}

}  // namespace

std::vector<std::uint32_t> doorLeaves(const Sector& sector, std::span<const SolidMesh> meshes) {
  std::vector<Leaf> leaves;
  std::vector<Box3> surroundings;
  for (const SolidMesh& mesh : meshes) {
    if (sector.objects[mesh.triangles[0].object].hint != Tag::kDoor) continue;
    const Box3 bounds = mesh.bounds();
    const auto leaf = leafOf(mesh, bounds);
    if (!leaf) continue;
    leaves.push_back(*leaf);
    // One that is ajar by up to 75 degrees fills its opening when it is swung back. One that is wide open is solid.
    for (const double hinge : {leaf->extent.lo.x, leaf->extent.hi.x}) {
      for (const double degrees : {-50, 50}) leaves.push_back(leaf->swungBy(degrees, hinge));
    }
    surroundings.resize(leaves.size(), bounds.grown(std::max(kDeepestLeaf, leaf->extent.size().x)));
  }
  if (leaves.empty()) return {};
  const BoxTree tree(surroundings);
  for (const Triangle& triangle : sector.triangles) {
    const Object& object = sector.objects[triangle.object];
    if (!object.blocks() && object.tag != Tag::kDoor) continue;
    tree.forEach(triangle.bounds(), [&](std::uint32_t i) {
      const SolidMesh& own = *leaves[i].mesh;
      if (triangle.number < own.first || triangle.number >= own.first + own.triangles.size()) {
        leaves[i].notice(triangle);
      }
    });
  }
  std::vector<std::uint32_t> found;
  for (const Leaf& leaf : leaves) {
    if (leaf.fillsAnOpening()) leaf.mesh->appendNumbers(found);
  }
  sortUnique(found);
  return found;
}

std::vector<std::uint32_t> doorFittings(const Sector& sector, std::span<const SolidMesh> meshes) {
  constexpr Vec3 kOverhang{0.02, 0.15, 0.02};  // metres along, through and over a leaf
  std::vector<Leaf> leaves;
  std::vector<Box3> surroundings;
  for (const Prop& door : propsOf(sector, Tag::kDoor)) {
    if (door.bounds.size().z < kLeafHeight.lo) continue;
    Leaf& leaf = leaves.emplace_back(Leaf{.facing = thinnestDirection(door.shadow())});
    for (const Vec3 point : door.points) leaf.extent.add(leaf.toLocal(point));
    leaf.extent = {leaf.extent.lo - kOverhang, leaf.extent.hi + kOverhang};
    surroundings.push_back(door.bounds.grown(kOverhang.x));
  }
  if (leaves.empty()) return {};
  const BoxTree tree(surroundings);
  std::vector<std::uint32_t> found;
  for (const SolidMesh& mesh : meshes) {
    const Object& object = sector.objects[mesh.triangles[0].object];
    const Box3 bounds = mesh.bounds();
    if (bounds.empty()) continue;
    const auto holdsIt = [&](std::uint32_t i) {
      const Leaf& leaf = leaves[i];
      double area = 0;  // of its front and its back
      for (const Triangle& triangle : mesh.triangles) {
        if (!leaf.holds(triangle)) return false;
        area += std::abs(dot(plan(triangle.areaNormal()), leaf.facing)) / 2;
      }
      // The opening may be bricked up behind a door, so what covers most of it must say that it belongs.
      return object.hint == Tag::kDoor || object.tag == Tag::kGlass ||
             area < 0.8 * leaf.extent.size().x * leaf.extent.size().z;
    };
    if (std::ranges::any_of(tree.touching(bounds), holdsIt)) mesh.appendNumbers(found);
  }
  return found;
}

}  // namespace navbake
