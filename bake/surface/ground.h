#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/core/spilling_vector.h"
#include "bake/geometry/convex.h"
#include "bake/model/agent.h"

namespace navbake {

enum class Footing : std::uint8_t {
  kWalkable,
  kSteep,  ///< too steep to walk on, but low enough to step across
  kGap,    ///< nothing, but narrow enough to step across
};

/// A flat, convex patch of open ground: it has headroom, no wall crosses it and it is outside all solids.
struct Piece {
  [[no_unique_address]] SpillingVector<Vec2, Convex::kCapacity, 4> outline;  ///< the next two fill its padding
  Footing footing = Footing::kWalkable;
  std::uint32_t object = 0;  ///< index into Sector::objects
  HeightPlane plane;
  float roughness = 0;  ///< how far the triangles that it stands for may be over or under its plane, in metres

  [[nodiscard]] Box3 bounds() const {
    Box3 box;
    for (const Vec2 corner : outline) box.add(plane.lift(corner));
    return box;
  }
};

/// The part of a piece that is over `box`, if it has any area.
std::optional<Piece> clippedTo(const Box2& box, const Piece& piece);

/// The part of a straight walk that lies on one piece.
struct GroundSpan {
  Vec3 from;
  Vec3 to;
  const Piece* piece = nullptr;
};

class Collision;

/// The open ground, on any number of floors.
class Ground {
 public:
  Ground() = default;
  /// With `triangles`, which must outlive it, the heights on rough pieces and over gaps are theirs.
  Ground(std::vector<Piece> pieces, const AgentProfile& agent, const Collision* triangles = nullptr);

  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::vector<Piece> release() && { return std::move(pieces_); }

  /// The ground at a point of a piece.
  [[nodiscard]] Vec3 lift(const Piece& piece, Vec2 p) const;

  /// The piece under or over p that is within `within` of its height; over a hairline between pieces, the nearest.
  [[nodiscard]] const Piece* pieceAt(Vec3 p, double within) const;

  /// Follows the ground from `from` in a straight line seen from above, and appends what it passes. Returns false if
  /// it stops short at a gap that no piece bridges, or at a change of height of more than `step`. Walls are not tested.
  bool follow(Vec3 from, Vec2 to, double step, std::vector<GroundSpan>& spans) const;

  /// What a route on foot passes, leg by leg.
  [[nodiscard]] std::vector<GroundSpan> under(std::span<const Vec3> route, double step) const;

 private:
  bool followWithin(double band, Vec3 from, Vec2 to, double step, std::vector<GroundSpan>& spans) const;

  std::vector<Piece> pieces_;
  BoxTree tree_;
  double hairline_ = 0;  // the widest gap between pieces that is passed over, in metres
  double step_ = 0;
  const Collision* triangles_ = nullptr;
};

}  // namespace navbake
