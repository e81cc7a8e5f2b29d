// What a bake says of tactics at a place, and between two. Points are in the level's axes and units.
#pragma once

#include "bake/tools/explain/explain.h"

namespace navbake {

/// The nearest cover, and the node's exposure.
std::vector<Reason> tacticsAt(const Graph& section, NodeId node, Vec3 feet);

/// Whether one sees the other and can throw there, for a bake that has sight or grenades.
std::vector<Reason> tacticsBetween(const Inquiry& inquiry, Vec3 from, Vec3 to, const std::string& sector);

}  // namespace navbake
