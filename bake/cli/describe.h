// Facts about levels and graphs, shared by the bake's summary and `inspect`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/model/graph.h"

namespace navbake {

/// The names of the objects and markers that have each tag, each once, in the order of the file.
std::map<Tag, std::vector<std::string>> taggedNames(const Scene& scene);
std::map<EdgeType, std::size_t> edgesByType(const Graph& graph);
/// Less those that were made from spheres.
std::size_t triangleCount(const Scene& scene);
std::size_t sectorCount(const Scene& scene);
std::size_t portalCount(const Scene& scene);

/// In one line.
std::string describe(const Scene& scene);
std::string describe(const Graph& graph);
/// The graphs of one method and agent.
std::string describe(std::span<const Graph> sectors);
/// The pairs of nodes that see each other.
std::size_t sightLineCount(const Graph& graph);
/// A line each for cover and sight, if there is any.
std::string describeTactics(std::span<const Graph> sectors);
/// A line for each tag that matched, with at most `mostNames` names.
std::string describeTags(const Scene& scene, std::size_t mostNames);
/// "up axis y, 1 unit a metre"
std::string describe(const Frame& frame);

}  // namespace navbake
