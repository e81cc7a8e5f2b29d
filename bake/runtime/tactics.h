// Questions about baked cover, sight and throws. Positions and lengths are in the level's own axes and units.
#pragma once

#include <functional>

#include "bake/runtime/planner.h"

namespace navbake {

struct CoverRequest {
  PathEnd from;
  Vec3 threat;
  Actor actor;
  double within = 0;  ///< of `from`; 0 is 20 m
  /// If given, only the points that it agrees to are chosen from, such as those that no other agent has.
  std::function<bool(const Cover&)> allows;
};

struct CoverChoice {
  const Cover* cover = nullptr;  ///< it lives as long as the graph
  PathEnd place;
  double cost = 0;  ///< of the path to it
};

struct ThrowChoice {
  EdgeId edge = 0;
  NodeId from = 0;                ///< the spot to throw from
  const Edge* details = nullptr;  ///< with the launch
  double cost = 0;                ///< of the path to the spot, and of the throw
};

/// It has a Planner of its own, so have one for each thread. The graph must outlive it.
class Tactics {
 public:
  explicit Tactics(const NavGraph& graph) : graph_(&graph), planner_(graph) {}

  [[nodiscard]] std::span<const Cover> cover() const;
  /// Whether the threat is in the arc that the cover protects from, beyond its obstacle and not high above it.
  [[nodiscard]] bool shields(const Cover& cover, Vec3 threat) const;
  /// The cheapest to get to, of those that shield from the threat. One that can be looked past, and so fought from, is
  /// preferred, and one that is nearer to the threat than a few metres is not taken.
  std::optional<CoverChoice> bestCover(const CoverRequest& request);

  [[nodiscard]] bool hasSight() const;
  /// False for nodes that are out of range, in different sectors, or on a graph with no sight.
  [[nodiscard]] bool sees(NodeId a, NodeId b) const;
  [[nodiscard]] double exposureOf(NodeId node) const;
  /// By the nodes closest to each, where there is sight. A straight walk from one to the other also counts.
  [[nodiscard]] bool sees(const PathEnd& a, const PathEnd& b) const;

  /// Of the throws whose blast reaches the target, the one that costs the actor least to get to and make.
  std::optional<ThrowChoice> bestThrow(const PathEnd& from, const PathEnd& target, const Actor& actor = {});

 private:
  const NavGraph* graph_;
  Planner planner_;
};

}  // namespace navbake
