#include "bake/tools/viewer/colours.h"

#include <array>

namespace navbake {

std::string_view colourOf(EdgeType type) {
  static constexpr std::array<std::string_view, kEdgeTypeCount> kColours{
      "#1f4e9c", "#d9480f", "#7b2fbe", "#8a5a19", "#0b8fb3", "#5c677d", "#e6007e", "#c92a2a",
      "#e8a000", "#087f5b", "#5f8f00", "#0050ff", "#00a0a0", "#b000ff", "#000000"};
  return kColours.at(static_cast<std::size_t>(type));
}

Vec3 groundColourAt(double share) {
  return share < 0.5 ? mix(Vec3{178, 223, 190}, Vec3{250, 236, 170}, 2 * share)
                     : mix(Vec3{250, 236, 170}, Vec3{245, 183, 170}, 2 * share - 1);
}

}  // namespace navbake
