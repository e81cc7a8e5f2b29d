// From a point to the polygon that it means. A sector of kNone stands for any.
#pragma once

#include "bake/runtime/ground/layout.h"

namespace navbake::runtime {

/// The polygon of the mesh as baked on which a node stands, or kNone.
PolygonId polygonUnderNode(const Store& store, Vec3 position, std::uint32_t sector);

/// The ground up to the agent's height under a point, or else the nearest beside it that no wall or ledge parts from
/// it. For a wide actor the place is then moved out from the walls. `hint` is a polygon of the mesh as baked that is
/// tried first.
std::optional<Place> placeAt(const Store& store, const Layout& layout, Vec3 point, std::uint32_t sector,
                             PolygonId hint);

}  // namespace navbake::runtime
