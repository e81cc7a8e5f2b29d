// What an object of a level is called, in messages and pictures.
#pragma once

#include "bake/core/text.h"
#include "bake/model/scene.h"

namespace navbake {

/// Its name, or else its material's.
inline const std::string& labelOf(const Object& object) { return object.name.empty() ? object.material : object.name; }

/// The same in quotes, or "an unnamed object".
inline std::string describe(const Object& object) {
  return labelOf(object).empty() ? "an unnamed object" : inQuotes(labelOf(object));
}

}  // namespace navbake
