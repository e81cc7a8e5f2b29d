#pragma once

#include "bake/runtime/search/joins.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

/// A*, Dijkstra, breadth-first and depth-first search, from node to node.
class NodeSearch {
 public:
  /// Joins the query's ends to the graph. The query must outlive the search.
  void prepare(const Query& query);
  [[nodiscard]] std::span<const Join> firstNodes() const { return firsts_; }
  [[nodiscard]] std::span<const Join> lastNodes() const { return lasts_; }

  void begin();
  /// Takes one from `budget` for each node that it expands. Returns whether it is done.
  bool advance(std::size_t& budget);
  /// Returns false if there is neither a route nor a partial one that was asked for.
  bool take(Route& route);

 private:
  struct Label {
    double cost = kInfinity;
    EdgeId by = kNoEdge;
    bool closed = false;
    bool isLast = false;
  };

  void reach(NodeId node, double cost, EdgeId by);
  void expand(NodeId node);
  [[nodiscard]] bool goesStraight() const;
  [[nodiscard]] bool goesRoundForbidden(std::span<const NodeId> route) const;

  const Query* query_ = nullptr;
  Search order_ = Search::kAStar;
  std::vector<Join> firsts_;
  std::vector<Join> lasts_;  // by node
  Labels<Label> labels_;
  OpenList open_;
  std::uint32_t reached_ = 0;
  Join best_;  // the last node and the whole cost
  Join nearest_;
  std::vector<EdgeId> edges_;
};

}  // namespace navbake::runtime
