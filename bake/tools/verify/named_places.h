#pragma once

#include "bake/pipeline/settings.h"
#include "bake/runtime/path.h"

namespace navbake {

/// Somewhere that a designer means. To be at any of its points is to be there.
struct NamedPlace {
  std::string label;
  std::vector<PathEnd> points;  ///< in the level's axes and units
};

/// A point itself, or each marker and object whose name matches. A solid object is reached on top or from any side.
std::vector<NamedPlace> placesMeantBy(const Place& place, const Scene& scene, const BakeSettings& settings);

/// The starts of the settings and those of the level.
std::vector<NamedPlace> startsOf(const Scene& scene, const BakeSettings& settings);

}  // namespace navbake
