#pragma once

#include <span>

#include "bake/model/graph.h"
#include "formats/graph/xml_text.h"

namespace navbake {

/// Draws each graph from above, in panels of one scale, with higher ground over lower. With a `level`, its floors and
/// tagged objects are drawn too.
void writePlanSvg(std::span<const Graph> graphs, const Scene* level, const TextSink& sink);

}  // namespace navbake
