// Baking again with one thing changed, to see whether a route appears.
#pragma once

#include "bake/runtime/planner.h"
#include "bake/tools/explain/explain.h"

namespace navbake {

/// Nothing if there is nowhere to stand, or the settings are impossible.
std::optional<std::vector<Graph>> tryBake(const Scene& scene, const BakeSettings& settings, const Registry& registry);
std::optional<NavGraph> tryNavGraph(const Scene& scene, const BakeSettings& settings, const Registry& registry);

/// The scene with none of its markers taken as starts.
Scene withoutStarts(Scene scene);

/// The least change to one setting that gives a route.
struct Cure {
  std::string setting;  ///< a flag without its dashes, or a table of the config
  std::string change;   ///< as the user would make it
  double value = 0;
  std::vector<Vec3> route;  ///< in the working frame, with an infinite point at the leap of each warp
};

class Trials {
 public:
  /// The scene has no starts of its own. The ends are in the level's axes and units.
  Trials(const Inquiry& inquiry, PathEnd from, PathEnd to);

  /// The mildest first.
  [[nodiscard]] std::vector<Cure> cures() const;
  /// Whether there is a route once the objects of this name are gone.
  [[nodiscard]] bool opensWithout(const std::string& label) const;

 private:
  struct Dial;

  [[nodiscard]] std::optional<std::vector<Vec3>> routeWith(const Scene& scene, const BakeSettings& settings) const;
  [[nodiscard]] std::optional<Cure> turn(const Dial& dial) const;

  const Inquiry& inquiry_;
  BakeSettings settings_;
  PathRequest request_;
};

}  // namespace navbake
