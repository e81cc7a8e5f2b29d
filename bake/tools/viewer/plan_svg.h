#pragma once

#include <span>

#include "bake/model/graph.h"
#include "formats/graph/xml_text.h"

namespace navbake {

enum class Floors : std::uint8_t { kTogether, kApart };

/// Draws each graph from above, in panels of one scale, with higher ground over lower. With a `level`, its floors and
/// tagged objects are drawn too. With floors apart, a graph gets a panel for each.
void writePlanSvg(std::span<const Graph> graphs, const Scene* level, const TextSink& sink,
                  Floors floors = Floors::kTogether);

}  // namespace navbake
