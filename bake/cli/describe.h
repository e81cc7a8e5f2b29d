// Facts about levels and graphs, shared by the bake's summary and `inspect`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/model/compact_graph.h"

namespace navbake {

/// What the sectors of one method and agent hold.
struct GraphCounts {
  explicit GraphCounts(std::span<const CompactGraph> graphs);
  explicit GraphCounts(const Graph& graph) : GraphCounts(std::array{CompactGraph(graph)}) {}

  std::size_t sectors = 0;
  std::size_t usedSectors = 0;
  std::size_t nodes = 0;
  std::size_t inAir = 0;
  std::map<EdgeType, std::size_t> edges;
  std::size_t components = 0;
  std::array<std::size_t, 2> cover{};  ///< by CoverHeight
  std::size_t sightPairs = 0;
};

/// The names of the objects and markers that have each tag, each once, in the order of the file.
std::map<Tag, std::vector<std::string>> taggedNames(const Scene& scene);
/// Less those that were made from spheres.
std::size_t triangleCount(const Scene& scene);
std::size_t sectorCount(const Scene& scene);
std::size_t portalCount(const Scene& scene);

/// In one line.
std::string describe(const Scene& scene);
std::string describe(const GraphCounts& counts);
/// A line each for cover and sight, if there is any.
std::string describeTactics(const GraphCounts& counts);
/// A line for each tag that matched, with at most `mostNames` names.
std::string describeTags(const Scene& scene, std::size_t mostNames);
/// "up axis y, 1 unit a metre"
std::string describe(const Frame& frame);

}  // namespace navbake
