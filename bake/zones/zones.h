// What a place means to the agent besides its shape: doors, water, costs and bans.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bake/collision/collision.h"
#include "bake/surface/split_cells.h"
#include "bake/zones/aperture.h"
#include "bake/zones/area_rule.h"
#include "bake/zones/doors.h"
#include "bake/zones/rides.h"

namespace navbake {

enum class Water : std::uint8_t { kDry, kShallow, kDeep };

/// Water less deep than this is a puddle, in metres.
inline constexpr double kShallowestWater = 0.1;

/// All that holds at one place on the ground.
struct Zone {
  std::vector<std::uint32_t> doors;  ///< indices into Zones::doors(), in order
  Water water = Water::kDry;
  std::string area;
  double multiplier = 1;
  bool low = false;  ///< the agent must duck; known only for cells
  std::uint32_t subsector = 0;
  bool beyond = false;    ///< behind a portal, and so another sector's
  bool excluded = false;  ///< the agent must not stand here, for whatever reason

  /// Links neither start nor end in a doorway or behind a portal.
  [[nodiscard]] bool takesLinks() const { return doors.empty() && !beyond; }
  friend auto operator<=>(const Zone&, const Zone&) = default;
};

/// The zones of one sector for one agent. Any number of threads may ask at once.
class Zones {
 public:
  /// Everywhere is plain ground.
  Zones() = default;
  /// The sector must outlive this. Warns of rules that match nothing, and throws InputError for a property that cannot
  /// be read.
  Zones(const Sector& sector, const Frame& frame, const AgentProfile& agent, const Collision& collision,
        const Surface& surface, std::span<const AreaRule> rules, std::vector<std::string>& warnings);

  /// The surface split wherever its zone changes and at the edges of low ceilings, less what is excluded. Each of its
  /// cells has one zone, which `of` gives.
  Surface divide(const Surface& surface, std::vector<Divide> lowCeilings, const Collision& collision);
  [[nodiscard]] const Zone& of(const Cell& cell) const { return table_[cell.zone]; }

  /// All excluded ground is one zone.
  [[nodiscard]] Zone at(Vec3 ground) const;
  /// The same, but it keeps the water or the door for which the ground is excluded.
  [[nodiscard]] Zone effectsAt(Vec3 ground) const;
  /// Whether everywhere is plain ground.
  [[nodiscard]] bool empty() const { return prisms_.empty(); }
  /// False if a route on foot surely keeps to plain ground.
  [[nodiscard]] bool isNear(std::span<const Vec3> route) const;
  /// Calls visit(zone, metres) for each stretch of a route on foot that is not known to be plain ground.
  void forEachStretch(std::span<const Vec3> route, const Surface& surface,
                      const std::function<void(const Zone&, double)>& visit) const;

  [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }
  /// The doors whose zones are over or under an area, in order.
  [[nodiscard]] std::vector<std::uint32_t> doorsNear(const Box2& area) const;
  /// The doors in whose zones the agent stands, in order.
  [[nodiscard]] std::vector<std::uint32_t> doorsAt(Vec3 feet, const Surface& surface) const;
  /// The doors that a capsule touches as its feet follow the points, in the order in which it meets them. `atOrigin`
  /// is the capsule with its feet at the origin.
  [[nodiscard]] std::vector<std::uint32_t> doorsTouched(std::span<const Vec3> feet, const Capsule& atOrigin) const;
  /// Whether it would touch one door, were that moved by `shift`.
  [[nodiscard]] bool touchesDoor(std::uint32_t door, Vec3 shift, std::span<const Vec3> feet,
                                 const Capsule& atOrigin) const;

  /// Whether the feet go through a portal.
  [[nodiscard]] bool leavesSector(std::span<const Vec3> feet) const;
  /// Whether the feet enter a volume that bans links or excludes ground, or a trigger other than the one given. They
  /// may land in a trigger that is made for that.
  [[nodiscard]] bool bansLink(std::span<const Vec3> feet, std::optional<std::uint32_t> ownTrigger = std::nullopt) const;
  struct Ban {
    double fraction = 0;
    std::optional<std::uint32_t> trigger;
  };
  /// The first such volume on a straight way, whatever it is for.
  [[nodiscard]] std::optional<Ban> firstBanAlong(Vec3 from, Vec3 to, std::optional<std::uint32_t> ownTrigger) const;
  [[nodiscard]] const std::vector<Trigger>& triggers() const { return triggers_; }
  [[nodiscard]] const std::vector<Lift>& lifts() const { return lifts_; }

  /// Bytes that stand for all that is known of the places in these areas, whatever is elsewhere.
  [[nodiscard]] std::string fingerprintOf(std::span<const Box2> areas) const;
  /// The same for a cell's zone.
  [[nodiscard]] std::string fingerprintOf(const Cell& cell) const;

 private:
  /// What holds within a prism.
  struct Effect {
    std::optional<std::uint32_t> door;
    Water water = Water::kDry;
    std::optional<std::pair<std::string, double>> area;  // its name and multiplier
    bool excludes = false;
    bool beyond = false;
    std::uint32_t subsector = 0;
  };

  void add(const Effect& effect, const std::vector<Prism>& prisms);
  void addWater(const Prop& water, const Collision& collision, const Ground& ground);
  void addRides(const Ground& ground);
  void addThresholds(const Ground& ground);
  void addSubsectors(const Ground& ground);
  void addRule(const AreaRule& rule, const std::vector<Prism>& onGround, const std::vector<Prism>& volumes);
  /// The fractions of the way from a to b at which prisms begin and end, with 0 and 1, in order.
  [[nodiscard]] std::vector<double> breaksAlong(Vec3 a, Vec3 b, double slack) const;
  /// Those that may reach a piece. Where one holds all of it, the others of the same effect are left out.
  [[nodiscard]] std::vector<std::uint32_t> prismsOver(const Piece& piece) const;
  void addDividesAlong(Vec3 from, Vec3 to, const Ground& ground, std::vector<Divide>& divides) const;

  const Sector* sector_ = nullptr;
  AgentProfile agent_;
  std::vector<Effect> effects_;
  std::vector<Prism> prisms_;
  std::vector<std::uint32_t> effectOf_;  // each prism's; later ones win
  BoxTree tree_;
  std::vector<Prism> bans_;
  BoxTree banTree_;
  std::vector<Trigger> triggers_;
  std::vector<std::uint32_t> triggerOf_;  // each of the first bans'
  std::vector<Lift> lifts_;
  std::vector<Aperture> apertures_;
  std::vector<Door> doors_;
  std::vector<std::uint32_t> doorOf_;  // each triangle's; empty without doors
  std::shared_ptr<const Collision> doorCollision_;
  std::vector<Zone> table_{Zone{}};
};

}  // namespace navbake
