#pragma once

#include <vector>

#include "bake/core/union_find.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// Spots joined by straight walks, for a generator to build up and then hand over as its candidates.
class Network {
 public:
  explicit Network(const Surface& surface) : surface_(surface) {}

  NodeId add(const Spot& spot);
  /// Joins two nodes both ways, unless they are joined already. The caller knows that the walk is clear.
  void link(NodeId a, NodeId b);

  [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
  [[nodiscard]] const std::vector<NodeId>& neighbours(NodeId node) const { return neighbours_[node]; }

  /// Whether links lead from a to b within this length, seen from above.
  bool hasPathWithin(NodeId a, NodeId b, double limit);

  /// Joins two nodes that both have a straight walk to `gate`: directly if they can, or else by a new node there.
  /// More nodes are put in so that no link is longer than `longest`.
  void linkThrough(NodeId a, const Spot& gate, NodeId b, double longest);
  /// As link, with nodes put in so that no link is longer than `longest`.
  void linkInSteps(NodeId a, NodeId b, double longest);

  [[nodiscard]] Candidates nodesAndWalks() const;
  /// The same with each walk as an edge, which the generator can then change.
  [[nodiscard]] Candidates candidates() const;

 private:
  const Surface& surface_;
  std::vector<Spot> spots_;
  std::vector<std::vector<NodeId>> neighbours_;
  UnionFind components_{0};
  std::vector<double> distances_;  // infinite between searches
};

/// Points to walk through from one spot to another on the same island: the middle of each passage on the way through
/// the fewest cells.
std::vector<Vec3> viasBetween(const Spot& from, const Spot& to, const Surface& surface);

/// Throws InputError, with the estimate and the setting to change, if a spacing would put more nodes on the surface
/// than the plugin's `max-nodes` setting allows. `areaEach` is in square metres.
void requireFewEnoughNodes(const Context& context, const std::string& method, double areaEach);
Setting maxNodesSetting();

}  // namespace navbake
