#include "formats/scene/collision_rules.h"

#include <set>

#include "bake/core/text.h"

namespace navbake {
namespace {

/// Less a last part that is a separator and digits.
std::string_view unnumbered(std::string_view name, char separator) {
  const std::size_t end = name.find_last_not_of("0123456789");
  return end != std::string_view::npos && end + 1 < name.size() && name[end] == separator ? name.substr(0, end) : name;
}

/// The names that a collision mesh may stand for, the likeliest first. None for any other object.
std::vector<std::string> subjectsOf(const Object& object) {
  // Blender numbers a second object of one name.
  const std::string_view name = unnumbered(object.name, '.');
  const std::string number = object.name.substr(name.size());
  const std::string lower = lowerCase(name);
  for (const std::string_view prefix : {"ucx_", "ubx_", "usp_", "ucp_"}) {
    if (!lower.starts_with(prefix)) continue;
    const std::string_view rest = name.substr(prefix.size());
    const std::string bare(unnumbered(rest, '_'));
    return {object.name.substr(prefix.size()), std::string(bare).append(number), std::string(rest), bare};
  }
  for (const std::string_view suffix : {"-col", "-colonly", "-convcol", "-convcolonly"}) {
    if (!lower.ends_with(suffix)) continue;
    const std::string bare(name.substr(0, name.size() - suffix.size()));
    return {std::string(bare).append(number), bare};
  }
  return {};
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
    std::erase_if(sector.triangles, [&](const Triangle& triangle) { return !fates[triangle.object].kept; });
    const std::size_t count = sector.triangles.size();
    for (std::size_t i = 0; i < count; ++i) {
      Triangle& triangle = sector.triangles[i];
      const Fate fate = fates[triangle.object];
      triangle.object = fate.number;
      if (fate.flipped) std::swap(triangle.b, triangle.c);
      // Both sides of a face block already. Only bearing weight is one-sided.
      if (fate.twoSided && normalized(triangle.areaNormal()).z < -0.05) {
        sector.triangles.push_back({triangle.a, triangle.c, triangle.b, fate.number});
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
      const std::vector<std::string> subjects = subjectsOf(object);
      const auto subject =
          std::ranges::find_if(subjects, [&](const std::string& name) { return names.contains(name); });
      // A mesh that ends in -col is seen as well, so one of its bare name is another thing.
      if (subject != subjects.end() && !lowerCase(unnumbered(object.name, '.')).ends_with("col")) {
        replaced.insert(*subject);
      }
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

  Fate fateOf(const Object& object, const std::set<std::string>& replaced) {
    const bool included = anySelects(rules_.include, object);
    const bool excluded = anySelects(rules_.exclude, object);
    const bool wanted =
        !object.blocks() || included ||
        (rules_.meshes == CollisionMeshes::kOnly ? !subjectsOf(object).empty() : rules_.include.empty());
    return {wanted && !excluded && !replaced.contains(object.name), anySelects(rules_.flip, object),
            anySelects(rules_.twoSided, object)};
  }

  const CollisionRules& rules_;
  std::set<const std::string*> used_;
};

}  // namespace

void nameCollisionMeshes(const CollisionRules& rules, Sector& sector) {
  if (rules.meshes == CollisionMeshes::kIgnore) return;
  for (Object& object : sector.objects) {
    if (const std::vector<std::string> subjects = subjectsOf(object); !subjects.empty()) {
      object.aliases.push_back(subjects.back());
    }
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
