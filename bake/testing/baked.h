#pragma once

#include <string>
#include <vector>

#include "bake/pipeline/bake_scene.h"
#include "bake/surface/build_surface.h"
#include "bake/testing/level.h"

namespace navbake::testing {

/// A level with its collision and surface. Points are given as they were to the level, before its turn and shift.
class Terrain {
 public:
  explicit Terrain(Level built, const AgentProfile& agent = {}, const TileLimits& limits = {});

  [[nodiscard]] bool stands(Vec3 feet) const;
  /// Whether the surface joins two places to stand. Throws if either is none.
  [[nodiscard]] bool joins(Vec3 from, Vec3 to) const;
  /// Of the cells, seen from above.
  [[nodiscard]] double area() const;

  Level level;
  Collision collision;
  Surface surface;
};

class WarningLog : public Reporter {
 public:
  void warn(const std::string& message) override { warnings.push_back(message); }
  std::vector<std::string> warnings;
};

/// For each node, whether edges lead to it from `from`.
std::vector<bool> reachedFrom(const Graph& graph, NodeId from);
NodeId nearestNode(const Graph& graph, Vec3 position);

}  // namespace navbake::testing
