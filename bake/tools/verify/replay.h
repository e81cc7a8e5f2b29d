// Moves an agent along a route in small steps, with rays and overlap tests on the level's triangles. It shares nothing
// with the surface or the baker's own tests, so that it does not share their mistakes.
#pragma once

#include "bake/model/graph.h"
#include "bake/tools/verify/solids.h"

namespace navbake {

struct Mishap {
  std::string cause;
  Vec3 at;
};

/// In the working frame, and in the space of one sector.
class Replay {
 public:
  /// With `hasDeclared`, a ladder or a rope may be the config's, and need not be in the level.
  Replay(const Solids& solids, std::size_t sector, const AgentProfile& agent, bool hasDeclared = false);

  /// Whether the agent can stand with its feet within `within` metres of this height.
  [[nodiscard]] std::optional<Mishap> stand(Vec3 feet, double within) const;
  /// Whether it has room there in the air.
  [[nodiscard]] std::optional<Mishap> hover(Vec3 feet) const;
  /// A walk within a polygon, on which it may duck and pass doors.
  [[nodiscard]] std::optional<Mishap> roam(Vec3 from, Vec3 to) const;
  /// `route` has the edge's ends and its vias.
  [[nodiscard]] std::optional<Mishap> follow(const Edge& edge, std::span<const Vec3> route) const;

 private:
  struct Gait {
    double height = 0;
    bool checksDoors = false;
    bool checksLedges = true;
    double size = 0;                    // that the edge claims
    const Object* inTrigger = nullptr;  // that it began in, and may stay in
    bool sinks = false;  // the feet go down to walkable ground, into narrow gaps and through backs of faces
  };

  /// A walk under way.
  struct Walker {
    Gait gait;
    double stride = 0;  // the most that the feet may rise or fall between two samples
    Vec3 end;
    double overhang = 0;  // how far before the end the feet may leave the ground
    Vec3 feet;
    double footing = 0;   // the height of the last walkable ground
    double clearRun = 0;  // how much further the ground and the body have been swept, and need no samples
    Vec3 onward;          // a metre of that run, seen from above
  };

  [[nodiscard]] double lowestHeight() const { return agent_.crouches ? agent_.crouchedHeight() : agent_.height; }
  [[nodiscard]] bool isWalkable(const Contact& ground) const { return std::abs(ground.normal.z) >= leastUpward_; }
  [[nodiscard]] double footingBetween(Vec3 from, Vec3 to, double footing, double stride) const;
  [[nodiscard]] bool isBevel(const Contact& steep, double stride) const;
  [[nodiscard]] std::optional<Contact> floorUnder(Vec3 feet, double stride) const;
  [[nodiscard]] double spacing() const;
  [[nodiscard]] double liftOf(double height) const { return std::max(agent_.step, std::min(slopeLift_, height * 0.9)); }
  [[nodiscard]] Capsule bodyAt(Vec3 feet, double lift, double height) const;
  [[nodiscard]] std::optional<Contact> groundAt(Vec3 near, double above, double below) const;
  [[nodiscard]] Contact topOfCrevice(const Contact& flank, double top) const;
  [[nodiscard]] std::optional<Contact> sideOfGapAt(Vec3 near, double above, double below,
                                                   const std::optional<Contact>& best, double widest) const;
  [[nodiscard]] std::optional<Mishap> fit(Vec3 feet, const Gait& gait) const;
  [[nodiscard]] std::optional<Mishap> checkSides(Vec3 feet, Vec2 heading, const Gait& gait) const;
  [[nodiscard]] double clearSidesAlong(Vec3 feet, Vec3 way, const Gait& gait) const;
  [[nodiscard]] std::optional<Mishap> tread(Walker& walker, Vec3 before, Vec3 legEnd) const;
  [[nodiscard]] std::optional<Mishap> step(Walker& walker, Vec3 before, Vec3 legEnd) const;
  [[nodiscard]] std::optional<Mishap> walk(std::span<const Vec3> route, const Gait& gait, double overhang = 0) const;
  [[nodiscard]] std::optional<Mishap> walkOnce(std::span<const Vec3> route, const Gait& gait, double overhang) const;
  [[nodiscard]] bool isStepTo(Vec3 end, double height, double stride) const;
  [[nodiscard]] std::optional<Mishap> soar(std::span<const Vec3> feet, const Edge& edge) const;
  [[nodiscard]] std::optional<Mishap> leap(const Edge& edge, std::span<const Vec3> route) const;
  [[nodiscard]] std::optional<Mishap> checkMeans(const Edge& edge, std::span<const Vec3> route) const;

  const Solids& solids_;
  std::size_t sector_;
  const SolidSector& own_ = solids_[sector_];
  const AgentProfile& agent_;
  bool hasDeclared_;
  double leastUpward_;  // of the normal of walkable ground
  double slopeLift_;    // from the feet to the round bottom of the capsule, on its steepest slope
};

}  // namespace navbake
