// Loads an exported navmesh with Detour itself, for tests and benchmarks.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bake/core/vec.h"

class dtNavMesh;
class dtNavMeshQuery;

namespace navbake {

inline std::array<float, 3> inFloats(Vec3 p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

/// Points are in Detour's frame.
class DetourMesh {
 public:
  /// Throws InputError if Detour refuses the bytes.
  explicit DetourMesh(std::string_view bytes);
  ~DetourMesh();

  struct Spot {
    Vec3 position;
    std::uint64_t polygon = 0;
  };

  /// By findNearestPoly, within `reach` on each axis.
  [[nodiscard]] std::optional<Spot> locate(Vec3 point, double reach) const;
  /// By findPath and findStraightPath, over polygons with none of the `excluded` flags. Returns whether it gets there.
  bool findPath(const Spot& from, const Spot& to, unsigned excluded = 0);

  /// Of the last path.
  [[nodiscard]] std::vector<Vec3> points() const;
  /// The user's number of each off-mesh connection on it.
  [[nodiscard]] std::vector<unsigned> connections() const;

  /// Takes a tile out, and adds a fresh copy of its bytes.
  void reloadTile(std::size_t number);
  dtNavMesh& mesh();
  dtNavMeshQuery& query();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navbake
