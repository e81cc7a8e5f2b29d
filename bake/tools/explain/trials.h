// Baking again with something changed, to see whether a route appears.
#pragma once

#include "bake/runtime/planner.h"
#include "bake/surface/tile_store.h"
#include "bake/tools/explain/change.h"
#include "bake/tools/explain/explain.h"

namespace navbake {

/// Nothing if there is nowhere to stand, or the settings are impossible.
std::optional<std::vector<Graph>> tryBake(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                                          TileStore* cache = nullptr);
std::optional<NavGraph> tryNavGraph(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                                    TileStore* cache = nullptr);

/// Less sight, cover and throws, which no route depends on.
BakeSettings withoutTactics(BakeSettings settings, const Registry& registry);

std::vector<Box3> boundsOfObjects(const Sector& sector);

/// The triangles that touch a box seen from above, less those that a change removes. Sectors that are joined by warps
/// share no space, so they are kept whole.
Scene cropped(const Scene& scene, const Box3& box, const Change& change = {});

/// Tries changes on the part of a level round a way, which takes a small share of a bake's time.
class Trials {
 public:
  /// It has no starts, and its method is `polygon`.
  explicit Trials(const Inquiry& inquiry);

  /// Whether the change joins the ends of a way, near that way. Its points are in the working frame.
  bool opens(std::span<const Vec3> way, const Change& change);
  /// Whether they have taken about as long as one bake.
  [[nodiscard]] bool areSpent() const { return allowance_ <= 0; }

 private:
  const Inquiry& inquiry_;
  std::ptrdiff_t allowance_;  // in triangles
};

}  // namespace navbake
