#pragma once

#include <string>

#include "bake/model/scene.h"

namespace navbake {

/// An OBJ file's faces and their objects, in the working frame. Throws InputError, with `source` and the line, for a
/// bad vertex or face.
///
/// Assimp is not used: it silently loses vertices that are indented, follow a byte-order mark or are written like `.5`;
/// cuts names at a space; accepts NaN and faces that are cut short; and rounds to floats even far from the
/// origin.
Sector readObj(std::string bytes, const std::string& source, const Frame& frame);

}  // namespace navbake
