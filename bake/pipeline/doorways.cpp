#include "bake/core/union_find.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/generate.h"
#include "bake/surface/sight.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A passage out of a doorway.
struct DoorwayExit {
  CellId inside = 0;
  Passage passage;
};

class DoorwayCrosser {
 public:
  DoorwayCrosser(const CompactGraph& graph, const Context& context, const Surface& shut)
      : context_(context), surface_(context.surface), shut_(shut), anchors_(graph, shut, additions_) {}

  Candidates run() && {
    hubOf_.resize(surface_.cells().size());
    auto sets = patchesOf(surface_);
    std::erase_if(sets, [&](const std::vector<CellId>& set) { return !isDoorway(set[0]); });
    for (const auto& doorway : sets) addNodesIn(doorway);
    for (const auto& doorway : sets) joinExitsOf(doorway);
    return std::move(additions_);
  }

 private:
  struct Hub {
    NodeId node = 0;
    Spot spot;
  };

  [[nodiscard]] bool isDoorway(CellId cell) const { return !context_.zones.of(surface_.cells()[cell]).doors.empty(); }

  Hub addHub(const Spot& spot) { return {anchors_.addApart(spot.position), spot}; }

  void join(const Hub& from, NodeId to, const Spot& spot) {
    if (const auto walk = walkBetween(from.spot, spot, surface_)) {
      additions_.edges.push_back({from.node, {.to = to, .vias = viasOf(*walk)}, true});
    }
  }

  /// One in the middle, and more only for ground that has no straight walk to one.
  void addNodesIn(const std::vector<CellId>& doorway) {
    const auto middleOf = [&](CellId cell) { return plan(centroid(surface_.cells()[cell].corners)); };
    Box2 bounds;
    for (const CellId cell : doorway) {
      for (const Vec3 corner : surface_.cells()[cell].corners) bounds.add(plan(corner));
    }
    const Vec2 centre = mix(bounds.lo, bounds.hi, 0.5);
    const auto nearestIn = [&](CellId cell) {
      return nearestWithin(surface_.cells()[cell], centre, context_.agent.radius / 100);
    };
    const CellId central =
        std::ranges::min(doorway, {}, [&](CellId cell) { return distance(nearestIn(cell), centre); });
    std::vector<Hub> hubs{addHub(surface_.spotIn(central, nearestIn(central)))};
    for (const CellId cell : doorway) {
      hubOf_[cell] = hubs[0];
      if (std::ranges::any_of(hubs, [&](const Hub& hub) { return seesWholeCell(hub.spot, cell, surface_); })) continue;
      hubs.push_back(addHub(surface_.spotIn(cell, middleOf(cell))));
      join(hubs[0], hubs.back().node, hubs.back().spot);
    }
  }

  void joinExitsOf(const std::vector<CellId>& doorway) {
    std::vector<DoorwayExit> exits;
    for (const CellId cell : doorway) {
      for (const Passage& passage : surface_.cells()[cell].passages) {
        if (!std::ranges::binary_search(doorway, passage.to)) exits.push_back({cell, passage});
      }
    }
    // Exits that touch and lead into the same zone are one side.
    const auto zoneBeyond = [&](const DoorwayExit& exit) { return surface_.cells()[exit.passage.to].zone; };
    UnionFind sides(exits.size());
    for (std::uint32_t i = 0; i < exits.size(); ++i) {
      for (std::uint32_t k = 0; k < exits.size(); ++k) {
        if (zoneBeyond(exits[i]) == zoneBeyond(exits[k]) &&
            distance(exits[i].passage.left, exits[k].passage.right) < 1e-6) {
          sides.join(i, k);
        }
      }
    }
    const Hub& hub = hubOf_[doorway[0]];
    for (const auto& side : sides.sets()) {
      const auto gap = [&](std::uint32_t i) {
        const Vec2 at = plan(hub.spot.position);
        return distance(at, nearestOnSegment(at, exits[i].passage.right, exits[i].passage.left));
      };
      joinExit(hub, exits[std::ranges::min(side, {}, gap)].passage);
    }
  }

  void joinExit(const Hub& hub, const Passage& exit) {
    if (isDoorway(exit.to)) {
      if (const Hub& other = hubOf_[exit.to]; other.node > hub.node) join(hub, other.node, other.spot);
      return;
    }
    const Vec2 gate = nearestOnSegment(plan(hub.spot.position), exit.right, exit.left);
    const Spot outside =
        surface_.spotIn(exit.to, nearestWithin(surface_.cells()[exit.to], gate, context_.agent.radius / 4));
    if (const auto spot = shut_.locate(outside.position)) join(hub, anchors_.nodeAt(*spot), outside);
  }

  const Context& context_;
  const Surface& surface_;
  const Surface& shut_;

  Candidates additions_;
  Anchors anchors_;
  std::vector<Hub> hubOf_;  // for each cell of a doorway, the node in the middle of that doorway
};

}  // namespace

Candidates crossDoorways(const CompactGraph& graph, const Context& context, const Surface& shut) {
  return DoorwayCrosser(graph, context, shut).run();
}

}  // namespace navbake
