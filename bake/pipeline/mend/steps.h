// The steps of mend(). Triangles are given by the sector's numbers for them.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "bake/geometry/shells.h"
#include "bake/model/agent.h"

namespace navbake {

/// The solid triangles of one node of the file, whatever their materials.
struct SolidMesh {
  std::uint32_t first = 0;  ///< in the sector
  TriangleSpan triangles;
  Shells shells;

  [[nodiscard]] Box3 bounds() const {
    Box3 all;
    for (const Shell& shell : shells.all) all.addBox(shell.bounds);
    return all;
  }

  void appendNumbers(const Shell& shell, std::vector<std::uint32_t>& numbers) const {
    for (const std::uint32_t triangle : shell.triangles) numbers.push_back(first + triangle);
  }
  void appendNumbers(std::vector<std::uint32_t>& numbers) const {
    for (const Shell& shell : shells.all) appendNumbers(shell, numbers);
  }
};

/// The faces that point down where a floor goes on from their sides, and does not lie over or under them.
std::vector<std::uint32_t> misturnedFloors(const Sector& sector, std::span<const SolidMesh> meshes);

/// The faces of closed shells that are solids but face inward, or hold the level but face outward. Unless a sector
/// has `otherWaysIn`, such as teleports, the agent gets into no closed room that has no start.
std::vector<std::uint32_t> misturnedShells(std::span<const SolidMesh> meshes, std::span<const Vec3> starts,
                                           bool otherWaysIn, const AgentProfile& agent);

/// Those of a sector's open shells that face outward, but that the agent can walk into.
std::set<const Shell*> openBuildings(const Sector& sector, std::span<const SolidMesh> meshes,
                                     const AgentProfile& agent);

/// The faces of levels of detail that have a finer one in the same place.
std::vector<std::uint32_t> coarseLevels(const Sector& sector, std::span<const SolidMesh> meshes);

/// The faces whose shape bears out what their objects' names or materials have hinted at.
std::vector<std::uint32_t> confirmedHints(const Sector& sector, std::span<const SolidMesh> meshes);

/// Of those, the slabs of a door's size that fill an opening in a wall.
std::vector<std::uint32_t> doorLeaves(const Sector& sector, std::span<const SolidMesh> meshes);

/// The faces of handles, panes and signs that lie within the outline of a door, and so open with it.
std::vector<std::uint32_t> doorFittings(const Sector& sector, std::span<const SolidMesh> meshes);

}  // namespace navbake
