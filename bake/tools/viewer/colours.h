// The viewer's palette.js has the same colours.
#pragma once

#include "bake/model/graph.h"

namespace navbake {

inline constexpr std::string_view kCoverColour = "#f76707";

/// Red, green and blue from 0 to 255: green for the lowest ground at 0, through sand, to rose for the highest at 1.
Vec3 groundColourAt(double share);

}  // namespace navbake
