// A level's triangles, to be asked directly and not through the surface. In the working frame.
#pragma once

#include <deque>

#include "bake/collision/collision.h"
#include "bake/core/box_tree.h"
#include "bake/model/object_label.h"
#include "bake/pipeline/sectors/portal_map.h"

namespace navbake {

/// What a ray has met.
struct Contact {
  Vec3 point;
  Vec3 normal;
  double distance = 0;
  const Object* object = nullptr;
  std::uint32_t triangle = 0;
};

/// One sector, with what it borrows from behind its portals.
class SolidSector {
 public:
  /// The sector must outlive this.
  explicit SolidSector(const Sector& triangles);

  [[nodiscard]] std::optional<Contact> cast(Vec3 origin, Vec3 direction, double reach = kInfinity) const;
  /// The same downward, where trapdoors and movable objects bear weight too.
  [[nodiscard]] std::optional<Contact> castDown(Vec3 origin, double reach) const;
  /// How much of a sweep is done before it touches something that castDown could find. Infinite if it never does.
  [[nodiscard]] double shareBeforeGround(const Capsule& capsule, Vec3 motion) const;
  /// The way from `ground` toward `to`, as far as it stays on that face, which must not be upright.
  [[nodiscard]] Vec3 wayOn(const Contact& ground, Vec2 to) const;
  /// The part of that with nothing on the face up to `over`, nothing in the way of `body`, and no door or trigger in
  /// that of `whole`. It is nothing if that is under `least` metres.
  [[nodiscard]] Vec3 clearWayFrom(const Contact& ground, Vec2 to, double least, double over, const Capsule& body,
                                  const Capsule& whole) const;
  /// The first thing between two points.
  [[nodiscard]] std::optional<Contact> between(Vec3 from, Vec3 to) const;
  /// The first that is not glass.
  [[nodiscard]] std::optional<Contact> opaqueBetween(Vec3 from, Vec3 to) const;
  /// Whether a movable object is between two points. It hides things if the agent cannot move it.
  [[nodiscard]] bool isMovableBetween(Vec3 from, Vec3 to) const;

  /// Among open meshes, rays may escape from one place and not from the next. So all that is in sight must be inside
  /// too.
  [[nodiscard]] bool isSurelyInSolid(Vec3 point) const;

  /// The object that a capsule touches, other than one of the name `ignored`; or null.
  [[nodiscard]] const Object* touchedBy(const Capsule& capsule, const std::string& ignored = "") const;
  /// The same for doors and movable objects.
  [[nodiscard]] const Object* doorTouchedBy(const Capsule& capsule) const;

  [[nodiscard]] bool hasTriggers() const { return triggers_.has_value(); }
  /// As touchedBy for triggers, other than one of the name `ignored`.
  [[nodiscard]] const Object* triggerTouchedBy(const Capsule& capsule, const std::string& ignored = "") const;

  /// Whether an object with this tag, for a ladder, a rope or water, has a face whose bounds touch the box.
  [[nodiscard]] bool hasMeansIn(Tag tag, const Box3& box) const;

  const Sector& sector;
  Collision collision;

 private:
  [[nodiscard]] std::optional<Contact> castAt(const Collision& faces, Vec3 origin, Vec3 direction, double reach) const;

  std::optional<Collision> doors_;
  std::optional<Collision> triggers_;
  std::optional<Collision> lids_;    // that bear weight, and do not block
  std::optional<Collision> opaque_;  // only if there is glass
  std::vector<Triangle> means_;
  BoxTree meansTree_;
};

/// All sectors of a scene for one agent. The scene must outlive it.
class Solids {
 public:
  Solids(const Scene& scene, const AgentProfile& agent);

  /// The sector that a graph's section was baked from, if it is still there.
  [[nodiscard]] std::optional<std::size_t> numberOf(const std::string& section) const;
  const SolidSector& operator[](std::size_t number) const { return sectors_[number]; }
  [[nodiscard]] std::size_t size() const { return sectors_.size(); }
  [[nodiscard]] const PortalMap& portals() const { return portals_; }
  [[nodiscard]] const Scene& scene() const { return portals_.scene(); }

 private:
  PortalMap portals_;
  std::deque<Sector> extended_;
  std::deque<SolidSector> sectors_;
};

/// Around all triangles of the objects for which `counts` holds.
Box3 boundsOf(const Sector& sector, const std::function<bool(const Object&)>& counts);

}  // namespace navbake
