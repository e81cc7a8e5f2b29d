#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// From one point to another.
using Query = std::pair<Vec3, Vec3>;

/// Throws InputError, with `place`, unless the text is X,Y,Z.
Vec3 pointFrom(std::string_view text, const std::string& place);

/// Two points a line. Empty lines, and comments from a '#' on, are passed over. Throws InputError with the line.
std::vector<Query> parseQueries(std::string bytes, const std::string& file);

}  // namespace navbake
