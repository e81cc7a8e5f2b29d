// The coarse level: the graph as clusters, each a set of nodes that are joined on foot within one square of one sector.
#pragma once

#include "bake/runtime/search/route.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

struct Clusters {
  explicit Clusters(const Store& store);

  /// An edge between clusters, with the metres from the middle of one to its start and from its end to that of the
  /// other.
  struct Exit {
    EdgeId edge = 0;
    std::uint32_t to = 0;
    float approach = 0;
  };

  double spacing = 1;                    ///< the usual length of an edge on foot
  std::vector<NodeId> nodes;             ///< that are loaded
  BoxTree nodeTree;                      ///< of those
  std::vector<std::uint32_t> clusterOf;  ///< each node
  std::vector<Vec3> middles;
  Groups<Exit> exits;  ///< of each cluster, by their target and then the shortest way first
};

/// Finds a row of clusters from the start to the goal, for a finer search to keep within.
class Fence {
 public:
  /// The nodes are where the finer search will begin and end.
  void begin(const Query& query, NodeId first, NodeId last);
  /// Takes one from `budget` for each cluster that it expands. Returns whether it is done.
  bool advance(std::size_t& budget);
  [[nodiscard]] bool found() const { return found_; }

  [[nodiscard]] bool holds(NodeId node) const { return inside_[clusters_->clusterOf[node]] != 0; }

 private:
  struct Label {
    double cost = kInfinity;
    std::uint32_t before = kNone;
    bool closed = false;
  };

  void allowCluster(std::uint32_t cluster);

  const Query* query_ = nullptr;
  std::shared_ptr<const Clusters> clusters_;
  Estimate estimate_;
  std::uint32_t goal_ = 0;
  bool found_ = false;
  Labels<Label> labels_;
  OpenList open_;
  std::vector<std::uint8_t> inside_;    // for each cluster
  std::vector<std::uint32_t> allowed_;  // the same as a list
};

}  // namespace navbake::runtime
