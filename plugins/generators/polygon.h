#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// Polygon adjacency: each convex cell of the surface is a node, joined to those with which it shares a side.
std::unique_ptr<const Generator> makePolygonGenerator();

}  // namespace navbake
