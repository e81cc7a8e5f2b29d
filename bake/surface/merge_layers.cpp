#include "bake/surface/merge_layers.h"

#include <tuple>
#include <utility>

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"
#include "bake/surface/cuts.h"

namespace navbake {
namespace {

bool liesOnEdgeOf(const Box2& box, const Segment& side) {
  const auto& [a, b] = side;
  return (a.x == b.x && (a.x == box.lo.x || a.x == box.hi.x)) || (a.y == b.y && (a.y == box.lo.y || a.y == box.hi.y));
}

/// Where a part carries on in another.
struct Joint {
  std::uint32_t other = 0;
  Segment along;
};

/// A layer's standable region.
struct Part {
  const Layer* layer = nullptr;
  std::span<const Piece> plugs;
  Box2 bounds;
  std::vector<Segment> innerSides;
  std::vector<Segment> cutSides;
  std::vector<std::vector<Joint>> joints;  // for each cut side
};

class MergedLayerMaker {
 public:
  MergedLayerMaker(const GroundMesh& groundMesh, const AgentProfile& agent) : groundMesh_(groundMesh), agent_(agent) {}

  void add(const Layer& layer, const Standable& standable) {
    const Region& region = standable.region;
    Part& part = parts_.emplace_back(Part{.layer = &layer, .plugs = standable.plugs, .bounds = boundsOf(region)});
    for (const Segment& side : sidesOf(region)) {
      (liesOnEdgeOf(layer.core, side) ? part.cutSides : part.innerSides).push_back(side);
    }
    part.joints.resize(part.cutSides.size());
  }

  std::vector<MergedLayer> sew(const Box2& tile) {
    const BoxTree tree = BoxTree::of(parts_, [](const Part& part) {
      return part.cutSides.empty() ? Box3{} : column(part.bounds, part.layer->reach.lo.z, part.layer->reach.hi.z);
    });
    std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> seams;  // longest first
    for (std::uint32_t a = 0; a < parts_.size(); ++a) {
      if (parts_[a].cutSides.empty()) continue;
      const Box3 heights = parts_[a].layer->reach.grown(sameFloorGap(agent_));
      tree.forEach(column(parts_[a].bounds, heights.lo.z, heights.hi.z), [&](std::uint32_t b) {
        if (b <= a) return;
        if (const double shared = findJoints(a, b); shared > 0) seams.emplace_back(-shared, a, b);
      });
    }
    std::ranges::sort(seams);
    UnionFind mergedLayers(parts_.size());
    std::vector<std::vector<std::uint32_t>> members = mergedLayers.sets();
    for (const auto& seam : seams) {
      const std::uint32_t a = std::min(mergedLayers.find(std::get<1>(seam)), mergedLayers.find(std::get<2>(seam)));
      const std::uint32_t b = std::max(mergedLayers.find(std::get<1>(seam)), mergedLayers.find(std::get<2>(seam)));
      const auto clashesWithA = [&](std::uint32_t part) {
        return std::ranges::any_of(members[a], [&](std::uint32_t other) { return clash(part, other); });
      };
      if (a == b || std::ranges::any_of(members[b], clashesWithA)) continue;
      mergedLayers.join(a, b);
      append(members[a], std::move(members[b]));
    }
    const auto groups = mergedLayers.sets();
    return parallelMap(groups.size(), [&](std::size_t i) { return mergedLayerOf(groups[i], tile); });
  }

 private:
  [[nodiscard]] double heightIn(const Part& part, Vec2 p) const {
    double height = 0;
    double nearest = kInfinity;
    groundMesh_.ground.tree().forEach(
        column(Box2{p, p}.grown(crackOf(agent_)), part.layer->reach.lo.z, part.layer->reach.hi.z),
        [&](std::uint32_t i) {
          const Piece& piece = groundMesh_.ground.pieces()[i];
          const double gap = distance(nearestInConvex(piece.outline, p), p);
          if (gap >= nearest || !part.layer->has(i)) return;
          nearest = gap;
          height = piece.plane.at(p);
        });
    return height;
  }

  [[nodiscard]] bool areOnOneFloor(const Part& a, const Part& b, Vec2 p) const {
    return std::abs(heightIn(a, p) - heightIn(b, p)) <= sameFloorGap(agent_);
  }

  /// Whether two parts may overlap, or meet on different floors, so that they cannot share a merged layer.
  [[nodiscard]] bool clash(std::uint32_t a, std::uint32_t b) const {
    const Box2 overlap = parts_[a].bounds.within(parts_[b].bounds);
    if (overlap.empty()) return false;
    if (overlap.size().x > 0 && overlap.size().y > 0) return true;
    for (std::size_t i = 0; i < parts_[a].cutSides.size(); ++i) {
      const auto meets = [&](const Segment& side) { return sharedStretch(parts_[a].cutSides[i], side).has_value(); };
      if (std::ranges::count_if(parts_[b].cutSides, meets) !=
          std::ranges::count(parts_[a].joints[i], b, &Joint::other)) {
        return true;
      }
      // Two that touch at a corner would share its height.
      for (const Vec2 end : {parts_[a].cutSides[i].from, parts_[a].cutSides[i].to}) {
        const auto endsThere = [&](const Segment& side) { return side.from == end || side.to == end; };
        if (std::ranges::any_of(parts_[b].cutSides, endsThere) && !areOnOneFloor(parts_[a], parts_[b], end)) {
          return true;
        }
      }
    }
    return false;
  }

  /// Records the joints of two parts, and returns their length.
  double findJoints(std::uint32_t a, std::uint32_t b) {
    Part& first = parts_[a];
    Part& second = parts_[b];
    double total = 0;
    for (std::size_t i = 0; i < first.cutSides.size(); ++i) {
      for (std::size_t k = 0; k < second.cutSides.size(); ++k) {
        const auto shared = sharedStretch(first.cutSides[i], second.cutSides[k]);
        if (!shared || !areOnOneFloor(first, second, mix(shared->from, shared->to, 0.5))) continue;
        first.joints[i].push_back({b, *shared});
        second.joints[k].push_back({a, {shared->to, shared->from}});
        total += distance(shared->from, shared->to);
      }
    }
    return total;
  }

  [[nodiscard]] MergedLayer mergedLayerOf(const std::vector<std::uint32_t>& group, const Box2& tile) const {
    MergedLayer mergedLayer;
    std::vector<Segment> sides;
    std::vector<Piece> pieces;
    for (const std::uint32_t index : group) {
      const Part& part = parts_[index];
      sides.insert(sides.end(), part.innerSides.begin(), part.innerSides.end());
      for (std::size_t i = 0; i < part.cutSides.size(); ++i) {
        // Broken at the ends of each sewn joint, so that its two halves cancel.
        Vec2 at = part.cutSides[i].from;
        std::vector<Joint> joints = part.joints[i];
        std::ranges::sort(joints, {}, [&](const Joint& joint) { return distance(joint.along.from, at); });
        bool open = liesOnEdgeOf(tile, part.cutSides[i]);
        const auto addUpTo = [&](Vec2 end) {
          sides.push_back({at, end});
          if (std::exchange(open, false)) mergedLayer.cuts.push_back(sides.back());
        };
        for (const Joint& joint : joints) {
          open = open || !std::ranges::binary_search(group, joint.other);
          if (!std::ranges::binary_search(group, joint.other)) continue;
          addUpTo(joint.along.from);
          sides.push_back(joint.along);
          at = joint.along.to;
        }
        addUpTo(part.cutSides[i].to);
      }
      // Beyond its bounds, another part may be on another floor.
      const auto addPiece = [&](const Piece& whole) {
        if (const auto piece = clippedTo(part.bounds, whole)) pieces.push_back(*piece);
      };
      std::ranges::for_each(part.plugs, addPiece);
      for (const std::uint32_t i : part.layer->pieces) addPiece(groundMesh_.ground.pieces()[i]);
    }
    mergedLayer.region = linkSides(sides);
    mergedLayer.ground = Ground(std::move(pieces), agent_);
    return mergedLayer;
  }

  const GroundMesh& groundMesh_;
  const AgentProfile& agent_;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<MergedLayer> mergeLayers(const std::vector<Layer>& layers, const std::vector<Standable>& standables,
                                     const GroundMesh& groundMesh, const Box2& tile, const AgentProfile& agent) {
  MergedLayerMaker maker(groundMesh, agent);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (!standables[i].region.empty()) maker.add(layers[i], standables[i]);
  }
  return maker.sew(tile);
}

}  // namespace navbake
