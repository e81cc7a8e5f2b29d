#include "bake/pipeline/mend.h"

#include <algorithm>
#include <unordered_map>

#include "bake/core/box_tree.h"
#include "bake/core/parallel.h"
#include "bake/core/ring.h"
#include "bake/core/union_find.h"
#include "bake/geometry/shells.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/starts.h"
#include "bake/pipeline/validate.h"
#include "bake/zones/doors.h"

namespace navbake {
namespace {

/// The solid triangles of one node of the file, whatever their materials.
struct SolidMesh {
  std::uint32_t first = 0;  // in the sector
  std::span<const Triangle> triangles;
  Shells shells;
};

std::vector<SolidMesh> solidMeshesOf(const Sector& sector) {
  std::vector<SolidMesh> meshes;
  const std::span all(sector.triangles);
  for (std::uint32_t first = 0, end = 0; first < all.size(); first = end) {
    const Object& object = sector.objects[all[first].object];
    const auto isOfIt = [&](const Object& other) {
      return other.name == object.name && other.blocks() == object.blocks();
    };
    do {
      ++end;
    } while (end < all.size() && (all[end].object == all[end - 1].object || isOfIt(sector.objects[all[end].object])));
    if (object.blocks()) meshes.push_back({first, all.subspan(first, end - first), {}});
  }
  parallelFor(meshes.size(), [&](std::size_t i) { meshes[i].shells = shellsOf(meshes[i].triangles); });
  return meshes;
}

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

std::vector<LoosePatch> loosePatchesOf(const SolidMesh& mesh, const Shell& shell) {
  std::vector<std::uint32_t> down;
  std::ranges::copy_if(shell.triangles, std::back_inserter(down),
                       [&](std::uint32_t i) { return facesToward(mesh.triangles[i], -1); });
  if (down.empty()) return {};
  const auto keyOf = [&](std::uint32_t triangle, std::size_t k, bool backward) {
    const auto& corners = mesh.shells.corners[triangle];
    return backward ? sideKey(corners[(k + 1) % 3], corners[k]) : sideKey(corners[k], corners[(k + 1) % 3]);
  };
  struct Side {
    std::uint32_t owner = 0;
    bool inner = false;
    bool attached = false;
  };
  std::unordered_map<std::uint64_t, Side> sides(4 * down.size());
  for (std::uint32_t i = 0; i < 3 * down.size(); ++i) sides[keyOf(down[i / 3], i % 3, false)].owner = i / 3;
  UnionFind patches(down.size());
  std::uint32_t next = 0;
  for (const std::uint32_t triangle : shell.triangles) {
    const bool isDown = next < down.size() && down[next] == triangle;
    for (std::size_t k = 0; k < 3; ++k) {
      const auto side = sides.find(keyOf(triangle, k, true));
      if (side == sides.end()) continue;
      (isDown ? side->second.inner : side->second.attached) = true;
      if (isDown) patches.join(next, side->second.owner);
    }
    next += isDown ? 1 : 0;
  }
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
        const Side side = sides[keyOf(down[member], k, false)];
        if (side.inner) continue;
        (side.attached ? patch.attached : looseLength) += distance(corners[k], corners[(k + 1) % 3]);
        if (!side.attached) patch.looseSides.emplace_back(corners[k], corners[(k + 1) % 3]);
      }
    }
    if (looseLength > patch.attached) loose.push_back(std::move(patch));
  }
  return loose;
}

/// The faces that point down where a floor goes on from their sides, and does not lie over or under them.
std::vector<std::uint32_t> misturnedFloors(const Sector& sector, const std::vector<SolidMesh>& meshes) {
  constexpr double kAside = 0.005;  // metres
  constexpr double kSameHeight = 0.02;
  const std::vector<LoosePatch> patches = concatenated(parallelMap(meshes.size(), [&](std::size_t i) {
    std::vector<LoosePatch> own;
    for (const Shell& shell : meshes[i].shells.all) {
      if (!shell.closed) append(own, loosePatchesOf(meshes[i], shell));
    }
    return own;
  }));
  // In pairs: outside a side, and inside it.
  std::vector<Vec3> probes;
  for (const LoosePatch& patch : patches) {
    for (const auto& [from, to] : patch.looseSides) {
      const Vec3 outward = atHeight(leftOf(normalized(plan(to - from))) * kAside, 0);
      probes.insert(probes.end(), {mix(from, to, 0.49) + outward, mix(from, to, 0.49) - outward});
    }
  }
  if (probes.empty()) return {};
  const BoxTree tree = BoxTree::of(probes, [](Vec3 probe) { return Box3{probe, probe}.grown(kSameHeight); });
  std::vector<bool> onFloor(probes.size());
  for (const Triangle& triangle : sector.triangles) {
    if (!sector.blocks(triangle) || !facesToward(triangle, 1)) continue;
    const std::array corners{triangle.a, triangle.b, triangle.c};
    tree.forEach(triangle.bounds(), [&](std::uint32_t i) {
      const Vec2 at = plan(probes[i]);
      if (encloses(corners, at) && std::abs(fanHeight(corners, at) - probes[i].z) < kSameHeight) onFloor[i] = true;
    });
  }
  std::vector<std::uint32_t> misturned;
  std::size_t probe = 0;
  for (const LoosePatch& patch : patches) {
    double continued = 0;
    double covered = 0;
    for (const auto& [from, to] : patch.looseSides) {
      if (onFloor[probe] || onFloor[probe + 1]) (onFloor[probe + 1] ? covered : continued) += distance(from, to);
      probe += 2;
    }
    // One stray face in a large ceiling does not make a floor of it.
    if (continued > std::max({covered, patch.attached, std::sqrt(patch.area) / 4})) append(misturned, patch.triangles);
  }
  return misturned;
}

bool isInside(Vec3 point, const SolidMesh& mesh, const Shell& shell) {
  int depth = 0;
  // A little askew, so that it is on no side of a level that is built on a grid.
  const Vec2 at = plan(point) + Vec2{1.3e-5, 0.7e-5};
  for (const std::uint32_t i : shell.triangles) {
    const Triangle& triangle = mesh.triangles[i];
    const Vec3 normal = triangle.areaNormal();
    if (normal.z != 0 && encloses(std::array{triangle.a, triangle.b, triangle.c}, at) &&
        HeightPlane::through(triangle.a, normal).at(at) > point.z) {
      depth += normal.z > 0 ? 1 : -1;
    }
  }
  return depth != 0;
}

/// The faces of a closed shell that faces outward, though all else of the level and every start is in it.
std::vector<std::uint32_t> roomFacingOut(const std::vector<SolidMesh>& meshes, std::span<const Vec3> starts,
                                         const AgentProfile& agent) {
  std::vector<std::pair<const SolidMesh*, const Shell*>> shells;
  for (const SolidMesh& mesh : meshes) {
    for (const Shell& shell : mesh.shells.all) shells.emplace_back(&mesh, &shell);
  }
  if (shells.empty() || shells.size() + starts.size() < 2) return {};
  const auto [mesh, room] =
      std::ranges::max(shells, {}, [](const auto& entry) { return length(entry.second->bounds.size()); });
  if (!room->closed || room->volume <= 0 || room->bounds.size().z < agent.height) return {};
  // Furniture may be sunk a little into the floor or a wall, but nothing stands on the roof.
  const Box3 within =
      column(plan(room->bounds).grown(agent.radius), room->bounds.lo.z - agent.height, room->bounds.hi.z + 0.01);
  const auto isHeld = [&](const auto& entry) {
    const Box3& bounds = entry.second->bounds;
    return nearestIn(within, bounds.lo) == bounds.lo && nearestIn(within, bounds.hi) == bounds.hi;
  };
  const auto holds = [&](Vec3 point) { return isInside(point, *mesh, *room); };
  // One that is only a little under the top has been sunk into the ground.
  const auto holdsStart = [&](Vec3 start) {
    return holds(raised(start, sinkAllowance(agent))) && holds(raised(start, agent.height / 2));
  };
  if (!std::ranges::all_of(shells, isHeld) || !std::ranges::all_of(starts, holdsStart)) return {};
  // Walls and a roof that share corners are one shell too, so the largest things must be in it and not just in its
  // bounds.
  constexpr std::size_t kSamples = 8;
  std::ranges::stable_sort(shells, std::greater(),
                           [](const auto& entry) { return length(entry.second->bounds.size()); });
  for (const auto& [owner, shell] : std::span(shells).subspan(1, std::min(kSamples, shells.size() - 1))) {
    for (std::size_t i = 0; i < shell->triangles.size(); i += shell->triangles.size() / kSamples + 1) {
      const Triangle& triangle = owner->triangles[shell->triangles[i]];
      for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
        const Vec3 point = mix(corner, mix(shell->bounds.lo, shell->bounds.hi, 0.5), 0.25);
        if (!holds(atHeight(plan(point), std::max(point.z, room->bounds.lo.z + 0.01)))) return {};
      }
    }
  }
  std::vector<std::uint32_t> triangles = room->triangles;
  for (std::uint32_t& triangle : triangles) triangle += mesh->first;
  return triangles;
}

std::vector<Vec3> startsIn(const Sector& sector, const Scene& scene, const BakeSettings& settings) {
  std::vector<Vec3> starts;
  for (const Marker& marker : sector.markers) {
    if (marker.tag == Tag::kStart) starts.push_back(marker.position);
  }
  // In a world of several sectors, it is not yet known which they are in.
  for (const Vec3 start : scene.sectors.size() == 1 ? std::span(settings.starts) : std::span<const Vec3>()) {
    starts.push_back(scene.frame.toWorking(start));
  }
  return starts;
}

}  // namespace

void mend(Scene& scene, const BakeSettings& settings) {
  for (Sector& sector : scene.sectors) {
    const std::vector<SolidMesh> meshes = solidMeshesOf(sector);
    std::vector<std::uint32_t> turned = misturnedFloors(sector, meshes);
    append(turned, roomFacingOut(meshes, startsIn(sector, scene, settings), agentsOf(settings)[0]));
    std::vector<Prop> trapdoors = propsOf(sector, Tag::kDoor);
    std::erase_if(trapdoors, [](const Prop& door) { return !isShutTrapdoor(door); });
    if (turned.empty() && trapdoors.empty()) continue;
    scene.hashAsRead = hashOfScene(scene);
    for (const std::uint32_t i : turned) std::swap(sector.triangles[i].b, sector.triangles[i].c);
    changeObjectsOf(trapdoors, sector, [](Object& object) { object.trapdoor = true; });
  }
}

}  // namespace navbake
