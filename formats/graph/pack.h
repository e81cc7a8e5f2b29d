// The binary form of a graph file, for shipping. docs/runtime.md describes it.
#pragma once

#include <string>

#include "bake/core/result.h"
#include "bake/model/graph.h"

namespace navbake {

/// Nothing is lost: unpackGraphs gives graphs equal to these. Edges must lead to nodes that are there. `tiles` is the
/// part that the runtime streams, which `bake pack` adds. A pack without it is much smaller, and is loaded whole.
std::string packGraphs(std::vector<Graph> graphs, std::string_view tiles = {});

/// Fails if the bytes are cut short, damaged or of a newer version.
Result<std::vector<Graph>> unpackGraphs(std::string_view bytes);

}  // namespace navbake
