// From a graph file, a map with graphs in it, or a pack, to a graph that can be searched.
#pragma once

#include <filesystem>

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// Which of a file's graphs to take, with all its sectors. An empty name stands for the first that is there.
struct GraphChoice {
  std::string method;
  std::string agent;
};

/// A failure names the file, the line or the node, and the cause.
Result<NavGraph> loadGraph(const std::filesystem::path& path, const GraphChoice& choice = {});
/// The same from a file's bytes, which are not needed afterwards. `source` names them in a failure.
Result<NavGraph> loadGraphFromMemory(std::string_view bytes, const GraphChoice& choice = {},
                                     const std::string& source = "memory");

/// The sectors that were chosen. In a map they need not follow each other.
Result<std::vector<Graph>> chooseGraphs(std::vector<Graph> graphs, const GraphChoice& choice);

}  // namespace navbake
