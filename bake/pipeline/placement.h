// Giving the points of the flags and the config to the sectors that they are in.
#pragma once

#include "bake/pipeline/area.h"

namespace navbake {

/// Those of the areas with the highest ground of their own under a point: one, unless sectors overlap there.
std::vector<std::size_t> areasUnder(Vec3 point, std::span<const Area> areas);

/// Adds a start to one of the areas or more, or says by `name` why it cannot be used.
std::optional<std::string> placeStart(const std::string& name, Vec3 position, std::span<Area> areas,
                                      const Frame& frame);

}  // namespace navbake
