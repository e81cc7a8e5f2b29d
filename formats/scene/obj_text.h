#pragma once

#include <string>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

/// An OBJ file rewritten in the plain form that Assimp reads correctly.
struct PlainObj {
  /// Only vertices, faces and groups. A group's name is its index into `objects`.
  std::string text;
  std::vector<Object> objects;
  /// Taken off every vertex, so that Assimp's floats keep their precision far from the origin.
  Vec3 origin;
};

/// Assimp silently loses vertices that are indented, follow a byte-order mark or are written like `.5`; cuts names at a
/// space; and accepts NaN and faces that are cut short. Throws InputError, with `source` and the line, for a bad
/// vertex or face.
PlainObj makePlain(std::string bytes, const std::string& source);

/// Gives a sector that was read from the plain text its real objects in place of the numbered groups.
void restoreNames(std::vector<Object> objects, Sector& sector);

}  // namespace navbake
