#include "bake/tools/verify/solids.h"

#include <numbers>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/geometry/convex.h"
#include "bake/pipeline/sectors/surroundings.h"

namespace navbake {
namespace {

bool isDoor(const Object& object) { return object.tag == Tag::kDoor || object.tag == Tag::kMovable; }

const Object* firstTouched(const Collision& collision, const Sector& sector, const Capsule& capsule,
                           const std::string& ignored) {
  if (!collision.overlaps(capsule)) return nullptr;
  const auto hit = collision.sweep(capsule, {0, 0, 1e-6}, [&](const Triangle& triangle) {
    return ignored.empty() || sector.objects[triangle.object].name != ignored;
  });
  return hit ? &sector.objects[sector.triangles[hit->triangle].object] : nullptr;
}

}  // namespace

SolidSector::SolidSector(const Sector& triangles) : sector(triangles), collision(triangles) {
  if (std::ranges::any_of(sector.objects, isDoor)) doors_.emplace(sector, isDoor);
  const auto isTrigger = [](const Object& object) { return object.tag == Tag::kTrigger; };
  if (std::ranges::any_of(sector.objects, isTrigger)) triggers_.emplace(sector, isTrigger);
  const auto isLid = [](const Object& object) { return object.trapdoor || object.tag == Tag::kMovable; };
  if (std::ranges::any_of(sector.objects, isLid)) lids_.emplace(sector, isLid);
  if (std::ranges::count(sector.objects, Tag::kGlass, &Object::tag) > 0) {
    opaque_.emplace(sector, [](const Object& object) { return object.tag == Tag::kNone; });
  }
  std::ranges::copy_if(sector.triangles, std::back_inserter(means_), [&](const Triangle& triangle) {
    const Tag tag = sector.objects[triangle.object].tag;
    return tag == Tag::kLadder || tag == Tag::kRope || tag == Tag::kWater;
  });
  meansTree_ = BoxTree::of(means_, [](const Triangle& triangle) { return triangle.bounds(); });
}

bool SolidSector::hasMeansIn(Tag tag, const Box3& box) const {
  bool found = false;
  meansTree_.forEach(box, [&](std::uint32_t i) { found = found || sector.objects[means_[i].object].tag == tag; });
  return found;
}

std::optional<Contact> SolidSector::cast(Vec3 origin, Vec3 direction, double reach) const {
  return castAt(collision, origin, direction, reach);
}

std::optional<Contact> SolidSector::castDown(Vec3 origin, double reach) const {
  const auto ground = cast(origin, {0, 0, -1}, reach);
  const auto lid = lids_ ? castAt(*lids_, origin, {0, 0, -1}, ground ? ground->distance : reach) : std::nullopt;
  return lid && lid->normal.z > 0 ? lid : ground;
}

double SolidSector::shareBeforeGround(const Capsule& capsule, Vec3 motion) const {
  const auto shareOf = [&](const Collision& faces) {
    return faces.sweep(capsule, motion).value_or(SweepHit{kInfinity}).fraction;
  };
  return std::min(shareOf(collision), lids_ ? shareOf(*lids_) : kInfinity);
}

Vec3 SolidSector::wayOn(const Contact& ground, Vec2 to) const {
  const Triangle face = sector.triangles[ground.triangle];
  const Vec2 from = plan(ground.point);
  const Interval span = spanInside(std::array{face.a, face.b, face.c}, from, to);
  if (ground.normal.z <= 0 || span.lo > 0 || span.hi <= 0) return {};
  return atHeight(to - from, -dot(to - from, plan(ground.normal)) / ground.normal.z) * span.hi;
}

Vec3 SolidSector::clearWayFrom(const Contact& ground, Vec2 to, double least, double over, const Capsule& body,
                               const Capsule& whole) const {
  Vec3 way = wayOn(ground, to);
  const auto stopAt = [&](const Collision& faces, const Capsule& capsule) {
    if (const auto hit = length(way) < least ? std::nullopt : faces.sweep(capsule, way)) way = way * hit->fraction;
  };
  const Capsule probe{raised(ground.point, 0.001), raised(ground.point, over), 1e-5};
  stopAt(collision, probe);
  stopAt(collision, body);
  if (lids_) stopAt(*lids_, probe);
  if (doors_) stopAt(*doors_, whole);
  if (triggers_) stopAt(*triggers_, whole);
  return length(plan(way)) < least ? Vec3{} : way;
}

std::optional<Contact> SolidSector::opaqueBetween(Vec3 from, Vec3 to) const {
  return opaque_ && from != to ? castAt(*opaque_, from, normalized(to - from), distance(from, to)) : between(from, to);
}

bool SolidSector::isMovableBetween(Vec3 from, Vec3 to) const {
  const auto isMovable = [&](const Triangle& triangle) { return sector.objects[triangle.object].tag == Tag::kMovable; };
  return lids_ && lids_->sweep(Capsule{from, from, 0}, to - from, isMovable);
}

std::optional<Contact> SolidSector::castAt(const Collision& faces, Vec3 origin, Vec3 direction, double reach) const {
  const auto hit = faces.castRay(origin, direction, reach);
  if (!hit) return std::nullopt;
  return Contact{origin + direction * hit->distance, hit->normal, hit->distance,
                 &sector.objects[sector.triangles[hit->triangle].object], hit->triangle};
}

std::optional<Contact> SolidSector::between(Vec3 from, Vec3 to) const {
  return from == to ? std::nullopt : cast(from, normalized(to - from), distance(from, to));
}

bool SolidSector::isSurelyInSolid(Vec3 point) const {
  constexpr int kWays = 32;
  constexpr int kSamples = 8;      // along each
  constexpr double kFurthest = 8;  // metres
  if (!collision.insideSolid(point)) return false;
  for (int k = 0; k < kWays; ++k) {
    const Vec3 way = atHeight(turned({1, 0}, (k + 0.3) * 2 * std::numbers::pi / kWays), 0);
    const double free = cast(point, way, kFurthest).value_or(Contact{.distance = kFurthest}).distance;
    for (int i = 0; i < kSamples; ++i) {
      if (!collision.insideSolid(point + way * (free * (i + 0.5) / kSamples))) return false;
    }
  }
  return true;
}

const Object* SolidSector::triggerTouchedBy(const Capsule& capsule, const std::string& ignored) const {
  return triggers_ ? firstTouched(*triggers_, sector, capsule, ignored) : nullptr;
}

const Object* SolidSector::touchedBy(const Capsule& capsule, const std::string& ignored) const {
  return firstTouched(collision, sector, capsule, ignored);
}

const Object* SolidSector::doorTouchedBy(const Capsule& capsule) const {
  return doors_ ? firstTouched(*doors_, sector, capsule, "") : nullptr;
}

Solids::Solids(const Scene& scene, const AgentProfile& agent) : portals_(scene, agent) {
  for (std::size_t i = 0; i < scene.sectors.size(); ++i) {
    const Sector& sector = scene.sectors[i];
    sectors_.emplace_back(sector.portals.empty() ? sector : extended_.emplace_back(withThresholds(portals_, i)));
  }
}

std::optional<std::size_t> Solids::numberOf(const std::string& section) const {
  const std::vector<Sector>& sectors = scene().sectors;
  // A mesh is one sector, however its graph is divided.
  if (sectors.size() == 1) return 0;
  const auto found = std::ranges::find(sectors, section, &Sector::name);
  return found == sectors.end() ? std::nullopt : std::optional<std::size_t>(found - sectors.begin());
}

Box3 boundsOf(const Sector& sector, const std::function<bool(const Object&)>& counts) {
  const auto counted = listOf(sector.objects, counts);
  Box3 bounds;
  for (const Triangle& triangle : sector.triangles) {
    if (!counted[triangle.object]) continue;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds.add(corner);
  }
  return bounds;
}

}  // namespace navbake
