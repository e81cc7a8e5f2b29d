#include <algorithm>
#include <bit>
#include <utility>

#include "bake/core/box_tree.h"
#include "bake/core/parallel.h"
#include "bake/core/ring.h"
#include "bake/core/union_find.h"
#include "bake/pipeline/mend/steps.h"

namespace navbake {
namespace {

/// Whether a face is within 60 degrees of level, and faces up (1) or down (-1).
bool facesToward(const Triangle& triangle, double upward) {
  const Vec3 normal = triangle.areaNormal();
  return normal.z * upward > 0 && 4 * normal.z * normal.z > dot(normal, normal);
}

/// Connected faces that point down, and that little else of their mesh is attached to, as a ceiling is to its walls.
struct LoosePatch {
  std::vector<std::uint32_t> triangles;
  std::vector<std::pair<Vec3, Vec3>> looseSides;
  double attached = 0;  // metres
  double area = 0;
};

/// A side of a face that points down.
struct DownSide {
  std::uint64_t key = 0;
  std::uint32_t next = 0;  // with the same hash, counted from 1
  bool inner = false;      // another such face shares it
  bool attached = false;   // some other face does
};

/// The three sides of each of the faces `down`. Those that share a side are joined in `patches`.
std::vector<DownSide> sidesOf(std::span<const std::uint32_t> down, const SolidMesh& mesh, const Shell& shell,
                              UnionFind& patches) {
  const auto keyOf = [&](std::uint32_t triangle, std::size_t k, bool backward) {
    const auto& corners = mesh.shells.corners[triangle];
    return backward ? sideKey(corners[(k + 1) % 3], corners[k]) : sideKey(corners[k], corners[(k + 1) % 3]);
  };
  std::vector<DownSide> sides;
  sides.reserve(3 * down.size());
  std::vector<std::uint32_t> heads(std::bit_ceil(4 * down.size()));
  const auto headOf = [&](std::uint64_t key) -> std::uint32_t& {
    return heads[key * 0x9E3779B97F4A7C15U >> 32U & (heads.size() - 1)];
  };
  for (std::uint32_t i = 0; i < 3 * down.size(); ++i) {
    const std::uint64_t key = keyOf(down[i / 3], i % 3, false);
    sides.push_back({key, std::exchange(headOf(key), i + 1)});
  }
  std::uint32_t next = 0;
  for (const std::uint32_t triangle : shell.triangles) {
    const bool isDown = next < down.size() && down[next] == triangle;
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint64_t key = keyOf(triangle, k, true);
      for (std::uint32_t at = headOf(key); at != 0; at = sides[at - 1].next) {
        bool& mark = isDown ? sides[at - 1].inner : sides[at - 1].attached;
        if (sides[at - 1].key != key) continue;
        if (isDown) patches.join(next, (at - 1) / 3);
        if (std::exchange(mark, true)) break;  // and so are any copies of it
      }
    }
    next += isDown ? 1 : 0;
  }
  return sides;
}

std::vector<LoosePatch> loosePatchesOf(const SolidMesh& mesh, const Shell& shell) {
  std::vector<std::uint32_t> down;
  std::ranges::copy_if(shell.triangles, std::back_inserter(down),
                       [&](std::uint32_t i) { return facesToward(mesh.triangles[i], -1); });
  if (down.empty()) return {};
  UnionFind patches(down.size());
  const std::vector<DownSide> sides = sidesOf(down, mesh, shell, patches);
  std::vector<LoosePatch> loose;
  for (const std::vector<std::uint32_t>& members : patches.sets()) {
    LoosePatch patch;
    double looseLength = 0;
    for (const std::uint32_t member : members) {
      const Triangle& triangle = mesh.triangles[down[member]];
      const std::array corners{triangle.a, triangle.b, triangle.c};
      patch.triangles.push_back(mesh.first + down[member]);
      patch.area += length(triangle.areaNormal()) / 2;
      for (std::size_t k = 0; k < 3; ++k) {
        const DownSide side = sides[3 * std::size_t{member} + k];
        if (side.inner) continue;
        (side.attached ? patch.attached : looseLength) += distance(corners[k], corners[(k + 1) % 3]);
        if (!side.attached) patch.looseSides.emplace_back(corners[k], corners[(k + 1) % 3]);
      }
    }
    if (looseLength > patch.attached) loose.push_back(std::move(patch));
  }
  return loose;
}

/// Points just outside and just inside each loose side of some patches.
class Probes {
 public:
  explicit Probes(std::span<const LoosePatch> patches) {
    constexpr double kAside = 0.005;  // metres
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
      for (const auto& [from, to] : patches[i].looseSides) {
        const Vec3 outward = atHeight(leftOf(normalized(plan(to - from))) * kAside, 0);
        points_.insert(points_.end(), {mix(from, to, 0.49) + outward, mix(from, to, 0.49) - outward});
        sides.push_back({i, distance(from, to)});
      }
    }
    tree_ = BoxTree::of(points_, [](Vec3 point) { return Box3{point, point}.grown(kSameHeight); });
  }

  /// Calls visit(number) for those on a triangle. Twice a side's number is outside it, and the next inside.
  void forEachOn(const Triangle& triangle, const auto& visit) const {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    tree_.forEach(triangle.bounds(), [&](std::uint32_t i) {
      const Vec2 at = plan(points_[i]);
      if (encloses(corners, at) && std::abs(fanHeight(corners, at) - points_[i].z) < kSameHeight) visit(i);
    });
  }

  struct Side {
    std::uint32_t patch = 0;
    double size = 0;
  };
  std::vector<Side> sides;

 private:
  static constexpr double kSameHeight = 0.02;  // metres

  std::vector<Vec3> points_;
  BoxTree tree_;
};

}  // namespace

std::vector<std::uint32_t> misturnedFloors(const Sector& sector, std::span<const SolidMesh> meshes) {
  const std::vector<LoosePatch> patches = concatenated(parallelMap(meshes.size(), [&](std::size_t i) {
    const std::vector<Shell>& shells = meshes[i].shells.all;
    return parallelCollect<LoosePatch>(shells.size(), [&](std::size_t k, std::vector<LoosePatch>& found) {
      if (!shells[k].closed) append(found, loosePatchesOf(meshes[i], shells[k]));
    });
  }));
  if (patches.empty()) return {};
  const Probes probes(patches);
  const auto floored = parallelCollect<std::uint32_t>(
      sector.triangles.size(), [&](std::size_t number, std::vector<std::uint32_t>& found) {
        const Triangle triangle = sector.triangles[number];
        if (!sector.blocks(triangle) || !facesToward(triangle, 1)) return;
        probes.forEachOn(triangle, [&](std::uint32_t i) { found.push_back(i); });
      });
  std::vector<bool> onFloor(2 * probes.sides.size());
  for (const std::uint32_t i : floored) onFloor[i] = true;
  // Tiles of a kit that lie side by side are judged as one.
  const auto besides = parallelMap(patches.size(), [&](std::size_t patch) {
    std::vector<std::uint32_t> others;
    for (const std::uint32_t number : patches[patch].triangles) {
      probes.forEachOn(sector.triangles[number], [&](std::uint32_t i) { others.push_back(probes.sides[i / 2].patch); });
    }
    return others;
  });
  UnionFind groups(patches.size());
  for (std::uint32_t patch = 0; patch < patches.size(); ++patch) {
    for (const std::uint32_t other : besides[patch]) groups.join(patch, other);
  }
  struct Tally {
    double continued = 0;  // metres of its sides where a floor goes on
    double covered = 0;    // and where one lies over it
    double attached = 0;
    double area = 0;
  };
  std::vector<Tally> tallies(patches.size());
  for (std::size_t i = 0; i < probes.sides.size(); ++i) {
    Tally& own = tallies[groups.find(probes.sides[i].patch)];
    if (onFloor[2 * i + 1]) own.covered += probes.sides[i].size;
    if (onFloor[2 * i] && !onFloor[2 * i + 1]) own.continued += probes.sides[i].size;
  }
  for (std::uint32_t i = 0; i < patches.size(); ++i) {
    tallies[groups.find(i)].attached += patches[i].attached;
    tallies[groups.find(i)].area += patches[i].area;
  }
  std::vector<std::uint32_t> misturned;
  for (std::uint32_t i = 0; i < patches.size(); ++i) {
    const auto [continued, covered, attached, area] = tallies[groups.find(i)];
    // One stray face in a large ceiling does not make a floor of it.
    if (continued > std::max({covered, attached, std::sqrt(area) / 4})) append(misturned, patches[i].triangles);
  }
  return misturned;
}

}  // namespace navbake
