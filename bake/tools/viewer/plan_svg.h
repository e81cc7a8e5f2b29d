#pragma once

#include <span>

#include "bake/tools/viewer/storeys.h"

namespace navbake {

/// A sheet with a titled plan for each storey of each method and agent, and a legend. With a `level`, its floors and
/// tagged objects are drawn too.
std::string plansAsSvg(std::span<const Graph> graphs, const Scene* level, Floors floors);

}  // namespace navbake
