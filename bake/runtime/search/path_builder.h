#pragma once

#include "bake/runtime/search/route.h"

namespace navbake::runtime {

/// Replaces `path` by the shortest line through the route's sides, in the level's axes and units.
class PathBuilder {
 public:
  void build(const Query& query, const Route& route, Path& path);
  /// Keeps its memory.
  void clear(Path& path);

 private:
  /// Where the line bends, and the number of sides crossed before that.
  struct Bend {
    Vec3 point;
    std::size_t sides = 0;
  };

  /// The points of a side that a path may pass between: its right, and its left. `share` is as in shares_.
  [[nodiscard]] std::pair<Vec3, Vec3> gateOf(SideId side, double share) const;
  /// Lowers the shares where the bends call for it. Returns whether any did.
  bool easeZigzags();
  void pullTight(Vec2 from, Vec3 to);
  /// `beyond` is the side that is crossed at the end, if any.
  void walkTo(Vec3 end, SideId beyond = kNone);
  /// On the walk up to the next side.
  [[nodiscard]] double discountAhead() const;
  void crossAt(SideId side, double fraction);
  void cross(SideId side, Vec3 legEnd);
  void addFolds(Vec3 legEnd);
  void follow(EdgeId id);
  [[nodiscard]] const Edge* actionIn(PolygonId polygon, std::size_t nextSide) const;
  [[nodiscard]] const Edge* actionOn(SideId side) const;
  void finishLeg(Vec3 end, double rate);
  void addRises(std::span<const Vec3> profile, Vec3 end, double rate);
  void lineTo(Vec3 point, double rate, const Edge* action);
  void noteAction(const Edge* action, std::size_t first);
  void enter(std::uint32_t sector);

  const QueryFilter* filter_ = nullptr;
  Path* path_ = nullptr;
  Place here_;                    // for geometry: strictly inside its polygon when a walk begins
  const Edge* action_ = nullptr;  // of the ground that is being crossed
  std::uint32_t sector_ = 0;
  std::vector<SideId> sides_;  // of the walk in hand
  SideId beyond_ = kNone;
  std::size_t crossed_ = 0;
  std::vector<Bend> bends_;
  std::vector<float> shares_;            // of the usual distance from corners at steps, for each of the sides
  std::vector<std::string> spareNames_;  // of sectors, kept for their memory
  std::vector<Vec3> profile_;            // where the leg in hand crosses sides, unless the ground is level there
};

}  // namespace navbake::runtime
