// Giving the points of the flags and the config to the sectors that they are in.
#pragma once

#include "bake/pipeline/prepared_sector.h"

namespace navbake {

/// Those of the sectors with the highest ground of their own under a point: one, unless sectors overlap there.
std::vector<std::size_t> sectorsUnder(Vec3 point, std::span<const PreparedSector> sectors);

/// Adds a start to one of the sectors or more, or says by `name` why it cannot be used.
std::optional<std::string> placeStart(const std::string& name, Vec3 position, std::span<PreparedSector> sectors,
                                      const Frame& frame);

}  // namespace navbake
