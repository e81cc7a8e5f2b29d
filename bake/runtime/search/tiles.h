// The coarse level: the graph as tiles, each a set of nodes that are joined on foot within one square of one sector.
#pragma once

#include "bake/runtime/search/route.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

struct Tiles {
  explicit Tiles(const Store& store);

  /// An edge between tiles, with the metres from the middle of one to its start and from its end to that of the other.
  struct Exit {
    EdgeId edge = 0;
    std::uint32_t to = 0;
    float approach = 0;
  };

  double spacing = 1;  ///< the usual length of an edge on foot
  BoxTree nodeTree;
  std::vector<std::uint32_t> tileOf;  ///< each node
  std::vector<Vec3> middles;
  Groups<Exit> exits;  ///< of each tile, by their target and then the shortest way first
};

/// Finds a row of tiles from the start to the goal, for a finer search to keep within.
class Fence {
 public:
  /// The nodes are where the finer search will begin and end.
  void begin(const Query& query, NodeId first, NodeId last);
  /// Takes one from `budget` for each tile that it expands. Returns whether it is done.
  bool advance(std::size_t& budget);
  [[nodiscard]] bool found() const { return found_; }

  [[nodiscard]] bool holds(NodeId node) const { return inside_[tiles_->tileOf[node]] != 0; }

 private:
  struct Label {
    double cost = kInfinity;
    std::uint32_t before = kNone;
    bool closed = false;
  };

  void admitTile(std::uint32_t tile);

  const Query* query_ = nullptr;
  std::shared_ptr<const Tiles> tiles_;
  Estimate estimate_;
  std::uint32_t goal_ = 0;
  bool found_ = false;
  Labels<Label> labels_;
  OpenList open_;
  std::vector<std::uint8_t> inside_;     // for each tile
  std::vector<std::uint32_t> admitted_;  // the same as a list
};

}  // namespace navbake::runtime
