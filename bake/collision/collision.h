#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "bake/core/box_tree.h"
#include "bake/model/scene.h"

namespace navbake {

/// How far a ray looks past other solids for the back of one that holds them all, in metres. Further off, a back face
/// is more likely a sky box that faces outward.
inline constexpr double kNestedSolidReach = 16;

struct Sphere {
  Vec3 centre;
  double radius = 0;
};

/// All points within `radius` of the segment from a to b.
struct Capsule {
  Vec3 a;
  Vec3 b;
  double radius = 0;

  [[nodiscard]] Capsule moved(Vec3 by) const { return {a + by, b + by, radius}; }
};

struct RayHit {
  double distance = 0;
  Vec3 normal;                 ///< of the triangle's front; unit length
  std::uint32_t triangle = 0;  ///< index into Sector::triangles
};

struct SweepHit {
  double fraction = 0;  ///< of the motion that is free; 0 if the shape starts in contact
  std::uint32_t triangle = 0;
};

/// The triangles that stopped the last few lines, the latest first. Lines from one place are mostly stopped by the
/// same.
struct Blockers {
  static constexpr std::uint32_t kNone = ~0U;

  std::array<std::uint32_t, 3> triangles{kNone, kNone, kNone};
};

/// Ray, sphere and capsule tests against a sector's triangles. Both sides of a triangle are solid.
///
/// Embree only finds the candidates. Distances are worked out in double precision and ties go to the lower triangle
/// number, so answers do not depend on the processor. Any number of threads may ask at once.
class Collision {
 public:
  /// Against the objects that block. The sector must outlive this.
  explicit Collision(const Sector& sector);
  /// Against the objects for which `includes` holds.
  Collision(const Sector& sector, const std::function<bool(const Object&)>& includes);
  Collision(const Collision&) = delete;
  Collision& operator=(const Collision&) = delete;
  ~Collision();

  /// The nearest hit along a unit `direction`. Of faces that coincide, one whose front meets the ray wins.
  [[nodiscard]] std::optional<RayHit> castRay(Vec3 origin, Vec3 direction, double reach = kInfinity) const;

  [[nodiscard]] bool overlaps(const Sphere& sphere) const;
  [[nodiscard]] bool overlaps(const Capsule& capsule) const;

  /// The first contact as the shape moves in a straight line. A pass too close to call counts as a contact.
  [[nodiscard]] std::optional<SweepHit> sweep(const Sphere& sphere, Vec3 motion) const;
  /// Only against the triangles that `counts`, if that is given.
  [[nodiscard]] std::optional<SweepHit> sweep(const Capsule& capsule, Vec3 motion,
                                              const std::function<bool(const Triangle&)>& counts = {}) const;

  /// Whether a sweep would find a contact. It stops at any, and so is much quicker among dense triangles.
  [[nodiscard]] bool touches(const Capsule& capsule, Vec3 motion,
                             const std::function<bool(const Triangle&)>& counts = {}) const;

  /// Whether the segment passes through a triangle, clear of its sides and of the segment's ends. It is much quicker
  /// than castRay, but may miss a graze, so it can only rule a way out.
  /// `recent` only saves time, and must serve no other Collision.
  [[nodiscard]] bool surelyBlocks(Vec3 from, Vec3 to, Blockers* recent = nullptr) const;
  /// Whether castRay would hit anything on the segment.
  [[nodiscard]] bool blocks(Vec3 from, Vec3 to, Blockers* recent = nullptr) const;
  /// The same, but for glass.
  [[nodiscard]] bool hides(Vec3 from, Vec3 to, Blockers* recent = nullptr) const {
    return from != to && opaque().blocks(from, to, recent);
  }

  /// Calls visit for at least the triangles that touch the box, in no fixed order.
  void forEachIn(const Box3& box, const std::function<void(const Triangle&)>& visit) const;

  /// Whether the least of the sector's solids that holds the point is no room. Among open meshes, whether rays upward
  /// and to all four sides leave a solid that they never entered.
  [[nodiscard]] bool insideSolid(Vec3 point) const;
  /// Also says how far off, in metres, a triangle in the way of the sideways rays could change the answer.
  [[nodiscard]] bool insideSolid(Vec3 point, double& sideways) const;
  /// How far aside the upward ray can meet a triangle, in metres, for a point that is over one.
  [[nodiscard]] double driftOfUpwardRays() const;

  /// What hides things: the same less its glass. Only for one that is against the objects that block.
  [[nodiscard]] const Collision& opaque() const { return lessGlass_ ? *lessGlass_ : *this; }
  /// Whose triangles a hit numbers.
  [[nodiscard]] const Sector& sector() const { return sector_; }

 private:
  [[nodiscard]] std::optional<SweepHit> findContact(const Capsule& capsule, Vec3 motion,
                                                    const std::function<bool(const Triangle&)>& counts,
                                                    bool wantsFirst) const;
  /// Whether a solid holds the point, given all hits within kNestedSolidReach over it.
  [[nodiscard]] bool holds(std::uint32_t solid, Vec3 point, std::vector<RayHit> hits) const;

  const Sector& sector_;
  BoxTree solids_;
  bool onlyBrushes_;
  class Finder;
  std::unique_ptr<const Finder> finder_;
  std::unique_ptr<const Collision> lessGlass_;
};

}  // namespace navbake
