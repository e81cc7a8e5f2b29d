#include "bake/pipeline/mend/mend.h"

#include <algorithm>

#include "bake/collision/collision.h"
#include "bake/core/bytes.h"
#include "bake/core/digest.h"
#include "bake/core/parallel.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/mend/steps.h"
#include "bake/zones/doors.h"

namespace navbake {
namespace {

std::vector<SolidMesh> solidMeshesOf(const Sector& sector) {
  std::vector<SolidMesh> meshes;
  const std::span all(sector.triangles.faces);
  for (std::uint32_t first = 0, end = 0; first < all.size(); first = end) {
    const Object& object = sector.objects[all[first].object];
    // A node has each material once, so one that comes again begins another node of the same name.
    const auto isOfIt = [&](const Object& other) {
      return other.name == object.name && other.blocks() == object.blocks() &&
             (other.material != object.material || other.aliases != object.aliases);
    };
    do {
      ++end;
    } while (end < all.size() && (all[end].object == all[end - 1].object || isOfIt(sector.objects[all[end].object])));
    if (object.blocks()) meshes.push_back({first, {&sector.triangles.vertices, all.subspan(first, end - first)}, {}});
  }
  parallelFor(meshes.size(), [&](std::size_t i) { meshes[i].shells = shellsOf(meshes[i].triangles); });
  return meshes;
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

bool hasTeleports(const Sector& sector, const BakeSettings& settings) {
  const auto leadsAway = [](const auto& thing) { return propertyOf(thing.properties, "teleport-to").has_value(); };
  return std::ranges::count(settings.edits.links, EdgeType::kTeleport, &DeclaredLink::type) > 0 ||
         std::ranges::any_of(sector.markers, leadsAway) || std::ranges::any_of(sector.objects, leadsAway) ||
         std::ranges::any_of(settings.markers, leadsAway);
}

void listSolids(std::span<const SolidMesh> meshes, const AgentProfile& agent, Sector& sector) {
  // For anybody to stand in.
  const auto isTooSmall = [&](const Shell& shell) {
    const Vec3 size = shell.bounds.size();
    return size.z < agent.height / 4 || std::min(size.x, size.y) < agent.radius;
  };
  const std::set<const Shell*> buildings = openBuildings(sector, meshes, agent);
  for (const SolidMesh& mesh : meshes) {
    std::vector<std::uint32_t> solids(mesh.triangles.size(), kNoSolid);
    const auto list = [&](const Shell& solid) {
      if (isTooSmall(solid)) return;
      for (const std::uint32_t i : solid.triangles) solids[i] = static_cast<std::uint32_t>(sector.solids.all.size());
      sector.solids.all.push_back({solid.bounds, solid.volume});
    };
    for (const Shell& shell : mesh.shells.all) {
      if (buildings.contains(&shell)) {
        for (const std::uint32_t i : shell.triangles) solids[i] = kHollow;
      }
      // Rays count the faces of a welded heap rightly only if it is closed, and they reach its top.
      const bool splits = shell.enclosesSpace() ? shell.bounds.size().z > kNestedSolidReach : !shell.closed;
      std::vector<Shell> parts =
          splits && !isTooSmall(shell) ? closedPartsOf(shell, mesh.shells, mesh.triangles) : std::vector<Shell>();
      std::erase_if(parts, [](const Shell& part) { return part.volume < 0; });
      if (shell.enclosesSpace() && totalSize(parts, &Shell::triangles) < shell.triangles.size()) list(shell);
      std::ranges::for_each(parts, list);
    }
    for (std::uint32_t i = 0; i < solids.size(); ++i) sector.solids.assign(mesh.first + i, solids[i]);
  }
}

/// Kit pieces that were mirrored and then merged with others are judged one by one.
void splitMixedShells(SolidMesh& mesh) {
  std::vector<Shell>& all = mesh.shells.all;
  for (std::size_t i = 0, count = all.size(); i < count; ++i) {
    if (!all[i].closed || !all[i].mixed) continue;
    std::vector<Shell> parts = closedPartsOf(all[i], mesh.shells, mesh.triangles);
    const auto areTwoSides = [](const Shell& a, const Shell& b) {
      return a.bounds.lo == b.bounds.lo && a.bounds.hi == b.bounds.hi;
    };
    if (totalSize(parts, &Shell::triangles) < all[i].triangles.size() ||
        std::ranges::adjacent_find(parts, areTwoSides) != parts.end()) {
      continue;
    }
    all[i] = std::move(parts.back());
    parts.pop_back();
    append(all, std::move(parts));
  }
}

/// Turns the few faces that keep a shell from being closed.
void closeShells(SolidMesh& mesh, Sector& sector) {
  bool changed = false;
  for (const Shell& shell : mesh.shells.all) {
    if (shell.closed || !shell.watertight) continue;
    const std::vector<std::uint32_t> strays = strayFacesOf(shell, mesh.shells, mesh.triangles);
    // A room's roof may be meant to be walked on.
    const auto isRoof = [&](std::uint32_t i) {
      return mesh.triangles[i].areaNormal().z > 0 && mesh.triangles[i].bounds().lo.z > shell.bounds.lo.z;
    };
    if (std::ranges::any_of(strays, isRoof)) continue;
    for (const std::uint32_t i : strays) sector.triangles.faces[mesh.first + i].turnOver();
    changed = changed || !strays.empty();
  }
  if (changed) mesh.shells = shellsOf(mesh.triangles);
}

void turnOver(std::span<const std::uint32_t> triangles, Sector& sector) {
  std::vector<bool> turned(sector.solids.all.size());
  for (const std::uint32_t i : triangles) {
    sector.triangles.faces[i].turnOver();
    const std::uint32_t solid = sector.solids.of(i);
    if (solid >= turned.size() || turned[solid]) continue;
    turned[solid] = true;
    sector.solids.all[solid].volume *= -1;
  }
}

}  // namespace

void mend(Scene& scene, const BakeSettings& settings) {
  const std::span<const AgentProfile> agents = agentsOf(settings);
  std::vector<std::vector<SolidMesh>> meshesIn;
  parallelInvoke(
      [&] {
        meshesIn = parallelMap(scene.sectors.size(), [&](std::size_t i) { return solidMeshesOf(scene.sectors[i]); });
      },
      [&] { scene.hashAsRead = hashOfScene(scene); });
  for (std::size_t number = 0; number < scene.sectors.size(); ++number) {
    Sector& sector = scene.sectors[number];
    std::vector<SolidMesh> meshes = std::move(meshesIn[number]);
    for (SolidMesh& mesh : meshes) {
      closeShells(mesh, sector);
      splitMixedShells(mesh);
    }
    const auto retag = [&](const std::vector<std::uint32_t>& triangles, const std::function<void(Object&)>& change) {
      if (triangles.empty()) return;
      changeObjectsOf(triangles, sector, change);
      scene.guesses = digestOf(scene.guesses + bytesOf(triangles));
      for (SolidMesh& mesh : meshes) {
        std::erase_if(mesh.shells.all,
                      [&](const Shell& shell) { return !sector.blocks(mesh.triangles[shell.triangles[0]]); });
      }
    };
    retag(coarseLevels(sector, meshes), [](Object& object) { object.tag = Tag::kLod; });
    retag(confirmedHints(sector, meshes), [](Object& object) { object.tag = object.hint; });
    retag(doorFittings(sector, meshes), [](Object& object) { object.tag = Tag::kDoor; });
    listSolids(meshes, std::ranges::min(agents, {}, &AgentProfile::radius), sector);
    std::erase_if(meshes, [&](const SolidMesh& mesh) { return sector.objects[mesh.triangles[0].object].brush; });
    const std::vector<Vec3> starts = startsIn(sector, scene, settings);
    const bool otherWaysIn = starts.empty() || scene.sectors.size() > 1 || hasTeleports(sector, settings);
    const std::vector<std::uint32_t> floors = misturnedFloors(sector, meshes);
    turnOver(misturnedShells(meshes, starts, otherWaysIn, agents[0]), sector);
    turnOver(floors, sector);

    std::vector<std::uint32_t> trapdoors;
    for (Prop& door : propsOf(sector, Tag::kDoor)) {
      if (isShutTrapdoor(door)) append(trapdoors, std::move(door.triangles));
    }
    changeObjectsOf(trapdoors, sector, [](Object& object) { object.trapdoor = true; });
  }
}

}  // namespace navbake
