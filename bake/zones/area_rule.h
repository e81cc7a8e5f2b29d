#pragma once

#include <optional>
#include <string>

#include "bake/core/pattern.h"
#include "bake/core/vec.h"

namespace navbake {

/// Says where ground costs more or less, is out of bounds, or must have no links. Of two costs, the later rule's holds.
struct AreaRule {
  std::string name;
  Patterns materials;       ///< of the ground itself
  Patterns objects;         ///< solid objects, for the ground on them
  Patterns volumes;         ///< objects that are tagged as areas, for the ground in them
  std::optional<Box3> box;  ///< in the level file's axes and units
  std::optional<double> cost;
  bool exclude = false;
  bool links = true;
  std::string origin;  ///< where it was declared, for messages
};

/// The range of a cost multiplier.
inline constexpr double kLeastMultiplier = 0.001;
inline constexpr double kMostMultiplier = 1e6;

}  // namespace navbake
