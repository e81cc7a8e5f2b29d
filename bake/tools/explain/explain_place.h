#pragma once

#include "bake/tools/explain/explain.h"

namespace navbake {

struct Standing {
  std::optional<Vec3> ground;  ///< under the point, in the working frame
  std::size_t sector = 0;
  std::string object;            ///< that the ground is of, as a message gives it
  std::optional<Reason> reason;  ///< if the agent cannot stand there
};

/// The point is in the level's axes and units. Only the level round it is baked.
Standing standingAt(const Inquiry& inquiry, Vec3 point);

}  // namespace navbake
