#include "bake/tools/viewer/colours.h"

#include <array>

namespace navbake {

Vec3 groundColourAt(double share) {
  return share < 0.5 ? mix(Vec3{178, 223, 190}, Vec3{250, 236, 170}, 2 * share)
                     : mix(Vec3{250, 236, 170}, Vec3{245, 183, 170}, 2 * share - 1);
}

}  // namespace navbake
