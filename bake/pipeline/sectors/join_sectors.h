// The graphs of all sectors, from the crossings between them to their last numbers.
#pragma once

#include "bake/pipeline/generate.h"

namespace navbake {

/// While a sector's graph is made, each crossing leads to a ghost: a node at the far end's place in this sector's
/// space. So annotators treat it like any other edge.
class SectorJoiner {
 public:
  explicit SectorJoiner(std::span<const PreparedSector> sectors);

  /// Adds the nodes at both ends of crossings, the ghosts, and the edges to them.
  void addCrossings(std::size_t sector, Draft& draft);

  /// Leads each crossing to its real node, keeps what the starts reach if `prune`, and numbers the nodes.
  void finish(std::span<CompactGraph> graphs, bool prune) const;

 private:
  struct Ends {
    NodeId from = kNoNode;
    NodeId ghost = kNoNode;
    NodeId to = kNoNode;
  };

  void resolveGhosts(std::size_t sector, CompactGraph& graph) const;
  [[nodiscard]] std::vector<std::vector<bool>> nodesReached(std::span<const CompactGraph> graphs) const;

  std::span<const PreparedSector> sectors_;
  std::map<std::string, std::size_t> numbers_;  // of the sectors
  std::vector<std::vector<Ends>> ends_;         // for each crossing of each sector
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>>
      incoming_;  // for each sector, as a sector and a crossing
};

}  // namespace navbake
