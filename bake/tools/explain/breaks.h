// Finds the mildest changes that would join the two ends of a route.
#pragma once

#include "bake/tools/explain/diagnosis.h"
#include "bake/tools/explain/trials.h"

namespace navbake {

/// The causes that lie one after another on a way, in the working frame, and a change that overcomes them all.
struct Breaks {
  std::vector<Reason> reasons;
  Change change;
  double severity = 0;

  void add(const Breaks& later, const AgentProfile& agent);
};

/// Searches the graph as if its traverses were edges, each costing the severity of what it meets. A traverse is
/// surveyed only when the search comes to it, and its cure is tried only when it is on the best way.
class BreakFinder {
 public:
  /// The inquiry has no starts, and its method is `polygon`. It must outlive this.
  explicit BreakFinder(const Inquiry& inquiry) : inquiry_(inquiry), diagnostician_(inquiry), trials_(inquiry) {}

  [[nodiscard]] std::vector<Traverse> straightTraverses(const BrokenGraph& graph) const {
    return graph.straightTraverses(std::bind_front(&Diagnostician::isClear, &diagnostician_));
  }
  /// Nothing if no cure works.
  std::optional<Breaks> mend(const Traverse& traverse);
  /// The mildest way whose severity is under `most`.
  std::optional<Breaks> find(const BrokenGraph& graph, std::span<const Traverse> traverses, double most);
  /// Up to two more objects, smaller than a wall, that are as likely to be the cause as the mildest way is. Removing
  /// any one would do.
  std::vector<Breaks> otherBlockers(const BrokenGraph& graph, std::span<const Traverse> traverses,
                                    const Breaks& mildest);
  /// For when there is none: where the ground that is reached comes nearest to the goal's, and what lies between.
  [[nodiscard]] std::vector<Reason> nearestMiss(const BrokenGraph& graph, std::span<const Traverse> traverses) const;

 private:
  class Search;

  const Inquiry& inquiry_;
  Diagnostician diagnostician_;
  Trials trials_;
};

}  // namespace navbake
