#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// "the waypoint 'gate' at 1,0,2", in the level file's coordinates.
std::string describe(const Marker& marker, const Frame& frame);

/// Drops a designer's point to the ground, and moves it to the nearest place to stand if it is a little too near a wall
/// or a ledge. Adds a warning, by name, for one that is in a wall, in the air or off the surface.
std::optional<Spot> placeMarker(const Marker& marker, const Context& context, std::vector<std::string>& warnings);

/// A node with the marker's name, action and other properties.
Node nodeFor(const Marker& marker, const Spot& spot);

}  // namespace navbake
