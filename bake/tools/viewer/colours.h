// The viewer's palette.js has the same colours.
#pragma once

#include "bake/model/graph.h"

namespace navbake {

inline constexpr std::string_view kCoverColour = "#f76707";

/// Red, green and blue from 0 to 255: green for the lowest ground at 0, through sand, to rose for the highest at 1.
constexpr Vec3 groundColourAt(double share) {
  return share < 0.5 ? mix(Vec3{178, 223, 190}, Vec3{250, 236, 170}, 2 * share)
                     : mix(Vec3{250, 236, 170}, Vec3{245, 183, 170}, 2 * share - 1);
}

}  // namespace navbake
