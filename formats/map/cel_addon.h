#pragma once

#include "formats/graph/write_graph.h"

namespace navbake {

/// A graph as an addon for the Entity Layer's loader, from "<addon" to "</addon>". Vias become nodes.
void writeCelAddon(const Graph& graph, const XmlLayout& layout, const TextSink& sink);

}  // namespace navbake
