#include "formats/scene/collision_rules.h"

#include <algorithm>
#include <set>

#include "bake/core/text.h"
#include "bake/geometry/hull.h"
#include "formats/scene/engine_names.h"

namespace navbake {
namespace {

/// What a trigger may be. One that is named after a door is no door.
bool isVolume(Tag tag) {
  return tag == Tag::kWater || tag == Tag::kLadder || (tag >= Tag::kJump && tag <= Tag::kTrigger);
}

bool selects(const std::string& selector, const Object& object) {
  const auto after = [&](std::string_view prefix) { return Patterns{selector.substr(prefix.size())}; };
  if (selector == "*") return true;  // even what has no name
  if (selector.starts_with("material:")) return MatchableName(object.material).matches(after("material:"));
  if (selector.starts_with("tag:")) return MatchableName(nameOf(object.tag)).matches(after("tag:"));
  if (!selector.starts_with("property:")) return isNamed(object, {selector});
  return std::ranges::any_of(object.properties, [&](const auto& entry) {
    return MatchableName(entry.first + "=" + entry.second).matches(after("property:"));
  });
}

class Applier {
 public:
  explicit Applier(const CollisionRules& rules) : rules_(rules) {}

  void apply(Sector& sector) {
    const std::set<std::string> replaced = replacedIn(sector);
    std::vector<Fate> fates;
    std::vector<Object> kept;
    for (Object& object : sector.objects) {
      Fate& fate = fates.emplace_back(fateOf(object, replaced));
      fate.number = static_cast<std::uint32_t>(kept.size());
      if (fate.kept) kept.push_back(std::move(object));
    }
    sector.objects = std::move(kept);
    std::vector<IndexedTriangle>& faces = sector.triangles.faces;
    std::erase_if(faces, [&](const IndexedTriangle& face) { return !fates[face.object].kept; });
    const std::size_t count = faces.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Fate fate = fates[faces[i].object];
      faces[i].object = fate.number;
      if (fate.flipped) faces[i].turnOver();
      // Both sides of a face block already. Only bearing weight is one-sided.
      if (fate.twoSided && normalized(sector.triangles[i].areaNormal()).z < -0.05) {
        faces.push_back(faces[i]);
        faces.back().turnOver();
      }
    }
  }

  [[nodiscard]] bool wasUsed(const std::string& selector) const { return used_.contains(&selector); }

 private:
  struct Fate {
    bool kept = true;
    bool flipped = false;
    bool twoSided = false;
    std::uint32_t number = 0;
  };

  [[nodiscard]] std::set<std::string> replacedIn(const Sector& sector) const {
    std::set<std::string> replaced;
    if (rules_.meshes == CollisionMeshes::kIgnore) return replaced;
    std::set<std::string_view> names;
    for (const Object& object : sector.objects) names.insert(object.name);
    for (const Object& object : sector.objects) {
      if (std::ranges::any_of(rules_.exclude, [&](const std::string& selector) { return selects(selector, object); })) {
        continue;
      }
      if (object.role != Role::kCollider) continue;
      replaced.insert(object.name);
      // A mesh that ends in -col is seen as well, so one of its bare name is another thing.
      const auto [role, convex, subjects, replaces] = engineMeaningOf(object);
      const auto subject =
          std::ranges::find_if(subjects, [&](const std::string& name) { return names.contains(name); });
      if (replaces && subject != subjects.end()) replaced.insert(*subject);
    }
    return replaced;
  }

  bool anySelects(const Patterns& selectors, const Object& object) {
    bool any = false;
    for (const std::string& selector : selectors) {
      if (!selects(selector, object)) continue;
      used_.insert(&selector);
      any = true;
    }
    return any;
  }

  [[nodiscard]] bool isWanted(const Object& object) const {
    if (object.role == Role::kTrigger) return isVolume(object.tag);
    if (!object.blocks()) return true;
    if (rules_.meshes == CollisionMeshes::kOnly) return object.role == Role::kCollider;
    return rules_.include.empty() && (object.role != Role::kSeen || rules_.meshes == CollisionMeshes::kIgnore);
  }

  Fate fateOf(const Object& object, const std::set<std::string>& replaced) {
    const bool included = anySelects(rules_.include, object);
    const bool excluded = anySelects(rules_.exclude, object);
    const bool isReplaced = object.role != Role::kCollider && replaced.contains(object.name);
    return {(included || isWanted(object)) && !excluded && !isReplaced, anySelects(rules_.flip, object),
            anySelects(rules_.twoSided, object)};
  }

  const CollisionRules& rules_;
  std::set<const std::string*> used_;
};

/// Twice the area, and six times the volume, seen from `origin`.
Vec2 measuresOf(std::span<const Triangle> triangles, Vec3 origin) {
  Vec2 sum;
  for (const Triangle& triangle : triangles) {
    sum = sum + Vec2{length(triangle.areaNormal()), dot(triangle.areaNormal(), triangle.a - origin)};
  }
  return sum;
}

std::vector<Triangle> hullTrianglesOf(std::span<const Triangle> own) {
  std::vector<Vec3> points;
  for (const Triangle& triangle : own) points.insert(points.end(), {triangle.a, triangle.b, triangle.c});
  std::vector<Triangle> hull;
  for (const auto& [a, b, c] : hullOf(points)) hull.push_back({a, b, c, own[0].object});
  const Vec2 before = measuresOf(own, points[0]);
  const Vec2 after = measuresOf(hull, points[0]);
  const bool sameVolume = std::abs(after.y - before.y) <= 1e-5 * std::pow(after.x, 1.5);
  const bool sameArea = std::abs(after.x - before.x) <= 1e-4 * after.x;
  // A flat hull has two sides, and a sheet has one.
  const bool sameSheet = std::abs(after.x - 2 * before.x) <= 1e-4 * after.x;
  return sameVolume && (sameArea || sameSheet) ? std::vector(own.begin(), own.end()) : hull;
}

}  // namespace

void makeHulls(Sector& sector) {
  if (std::ranges::none_of(sector.objects, &Object::convex)) return;
  std::vector<std::uint32_t> firsts;  // of each object's node
  for (const Object& object : sector.objects) {
    const bool joins = object.continues && sector.objects[firsts.back()].convex == object.convex;
    firsts.push_back(joins ? firsts.back() : static_cast<std::uint32_t>(firsts.size()));
  }
  // A node's triangles lie together.
  Triangles triangles;
  std::vector<Triangle> own;
  for (auto triangle = sector.triangles.begin(); triangle != sector.triangles.end(); own.clear()) {
    const std::uint32_t first = firsts[(*triangle).object];
    while (triangle != sector.triangles.end() && firsts[(*triangle).object] == first) own.push_back(*triangle++);
    if (sector.objects[first].convex) own = hullTrianglesOf(own);
    std::ranges::copy(own, std::back_inserter(triangles));
  }
  sector.triangles = std::move(triangles);
}

void applyEngineNames(const CollisionRules& rules, Sector& sector) {
  if (rules.meshes == CollisionMeshes::kIgnore) return;
  // A navmesh that is all there is has been given as the level.
  const bool allLeftOut = std::ranges::all_of(
      sector.objects, [](const Object& object) { return engineMeaningOf(object).role == Role::kTrigger; });
  for (Object& object : sector.objects) {
    const EngineMeaning meaning = engineMeaningOf(object);
    if (meaning.role == Role::kPlain || object.role == Role::kTrigger || allLeftOut) continue;
    object.role = meaning.role;
    object.convex = object.convex || meaning.convex;
    if (!meaning.subjects.empty()) object.aliases.push_back(meaning.subjects.back());
  }
}

void applyCollisionRules(const CollisionRules& rules, Scene& scene) {
  Applier applier(rules);
  for (Sector& sector : scene.sectors) applier.apply(sector);
  for (const auto& [key, selectors] : {std::pair("include", &rules.include), std::pair("exclude", &rules.exclude),
                                       std::pair("two-sided", &rules.twoSided), std::pair("flip", &rules.flip)}) {
    for (const std::string& selector : *selectors) {
      if (!applier.wasUsed(selector)) {
        scene.warnings.push_back(
            std::string(key).append(": ").append(inQuotes(selector)).append(" matches nothing in the level"));
      }
    }
  }
}

}  // namespace navbake
