#pragma once

#include <span>

#include "bake/model/graph.h"

namespace navbake {

/// Binary glTF that lies over the level once both are imported: Y up and in metres, as glTF requires. Each section is a
/// node, with a child for its ground, nodes, walls, ledges and each type of edge.
std::string overlayAsGlb(std::span<const Graph> graphs);

}  // namespace navbake
