#include "formats/quake/entity.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/quake/movers.h"
#include "formats/scene/add_polygon.h"

namespace navbake::quake {
namespace {

constexpr Frame kQuakeFrame{UpAxis::kZ, 32};
constexpr double kGravity = 800;     // units a second, each second
constexpr double kAirControl = 320;  // likewise

class SceneBuilder {
 public:
  SceneBuilder(std::vector<Entity> entities, const MeshFile& file)
      : entities_(std::move(entities)), file_(file), scene_(file.emptyScene(kQuakeFrame)) {
    for (const Entity& entity : entities_) {
      if (!entity.text("targetname").empty()) named_.emplace(lowerCase(entity.text("targetname")), &entity);
      if (!entity.text("target").empty()) openers_.emplace(lowerCase(entity.text("target")), &entity);
      if (!entity.text("_tb_type").empty()) groups_.emplace(entity.text("_tb_id"), &entity);
    }
  }

  Scene build(std::vector<std::string> warnings) && {
    scene_.warnings = std::move(warnings);
    scene_.isTagged = true;
    scene_.sectors.emplace_back();
    for (const Entity& entity : entities_) {
      const std::vector<const Entity*> groups = groupsOf(entity);
      if (std::ranges::any_of(groups,
                              [](const Entity* group) { return group->number("_tb_layer_omit_from_export") != 0; })) {
        continue;
      }
      if (!entity.pieces.empty()) {
        addPieces(entity, groups);
      } else if (const auto origin = entity.vector("origin")) {
        addPoint(entity, *origin);
      }
    }
    return std::move(scene_);
  }

 private:
  [[nodiscard]] std::string_view meaningOf(const Entity& entity) const {
    return meaningIn(file_.brushes.entities, entity.text("classname"));
  }

  [[nodiscard]] std::string nameOf(const Entity& entity) const {
    const std::string own = entity.text("targetname");
    return own.empty() ? entity.text("classname") + "_" + std::to_string(&entity - entities_.data()) : own;
  }

  [[nodiscard]] static Properties propertiesOf(const Entity& entity) {
    Properties properties = entity.keys;
    std::erase_if(properties, [](const auto& entry) {
      return entry.first == "origin" || entry.first == "model" || entry.first.starts_with('_');
    });
    return properties;
  }

  /// TrenchBroom's, from the innermost group to the layer.
  [[nodiscard]] std::vector<const Entity*> groupsOf(const Entity& entity) const {
    constexpr std::size_t kDeepest = 64;
    std::vector<const Entity*> groups;
    for (const Entity* at = &entity; at != nullptr && groups.size() < kDeepest;) {
      if (!at->text("_tb_type").empty() || at->keys.contains("_tb_layer_omit_from_export")) groups.push_back(at);
      const auto parent = groups_.find(at->text(at->keys.contains("_tb_group") ? "_tb_group" : "_tb_layer"));
      at = parent == groups_.end() ? nullptr : parent->second;
    }
    return groups;
  }

  [[nodiscard]] std::vector<const Entity*> targetsOf(const Entity& entity) const {
    std::vector<const Entity*> targets;
    for (auto [at, end] = named_.equal_range(lowerCase(entity.text("target"))); at != end; ++at) {
      targets.push_back(at->second);
    }
    return targets;
  }

  void addPoint(const Entity& entity, Vec3 origin) {
    constexpr unsigned kSolidModel = 2;
    Sector& sector = scene_.sectors[0];
    const std::string_view meaning = meaningOf(entity);
    if (meaning == "prefab" || (meaning == "model" && entity.hasFlag(kSolidModel))) {
      sector.objects.push_back(
          {.name = nameOf(entity),
           .aliases = {entity.text("classname")},
           .unread = "the solid model or the map that it places is not read; bake the compiled .bsp"});
    }
    const Vec3 position = requireWithinWorld(scene_.frame.toWorking(origin), scene_.frame, entity.place);
    sector.markers.push_back(
        {nameOf(entity), position, propertiesOf(entity), meaning == "start" ? Tag::kStart : Tag::kNone});
  }

  /// The one place that it targets. With several, the game draws lots.
  std::optional<Vec3> aimOf(const Entity& entity) {
    std::vector<Vec3> places;
    for (const Entity* target : targetsOf(entity)) {
      if (const auto origin = target->vector("origin")) places.push_back(*origin);
    }
    if (!places.empty() && std::ranges::all_of(places, [&](Vec3 place) { return place == places[0]; })) {
      return places[0];
    }
    scene_.warnings.push_back(entity.place + ": " + inQuotes(nameOf(entity)) + " gives no link, since it targets " +
                              (places.empty() ? "nothing" : "several places"));
    return std::nullopt;
  }

  /// How far the top of the arc is from where it begins. A push that does not lift has none.
  std::optional<Vec3> riseOf(const Entity& pad, Vec3 centre) {
    if (!pad.text("target").empty()) {
      const auto aim = aimOf(pad);
      return aim ? std::optional(*aim - (pad.pieces.empty() ? pad.vector("origin").value_or(centre) : centre))
                 : std::nullopt;
    }
    // The triggers of Quake 1 and 2 push at ten times their speed.
    const Vec3 velocity = headingOf(pad) * (pad.number("speed", 1000) * (pad.pieces.empty() ? 1 : 10));
    const double time = velocity.z / std::max(1.0, entities_[0].number("gravity", kGravity));
    return time > 0 ? std::optional(Vec3{velocity.x, velocity.y, velocity.z / 2} * time) : std::nullopt;
  }

  /// What touching a trigger does, by `cause`, which is itself or an entity that it targets. Nothing if it is harmless.
  std::optional<Form> formOfTrigger(const Entity& trigger, const Entity& cause) {
    const std::string_view meaning = meaningOf(cause);
    const Box3 bounds = boundsOf(trigger);
    const Vec3 centre = mix(bounds.lo, bounds.hi, 0.5);
    Form form{.tag = Tag::kTrigger, .properties = {{"steer", formatNumber(kAirControl / scene_.frame.unitsPerMetre)}}};
    if (meaning == "hazard") {
      return cause.hasFlag(1) ? std::nullopt : std::optional(Form{Tag::kExclude});  // it starts off
    }
    if (meaning == "pad") {
      if (const auto rise = riseOf(cause, centre)) form.properties["pad-apex"] = formatPoint(centre + *rise);
      return form;
    }
    if (meaning != "teleport") return std::nullopt;
    // Quake 3's first flag is for spectators only, and Quake 1's for players only.
    const auto isOfQuake1 = [](const Entity* target) { return target->text("classname").starts_with("info_teleport"); };
    if (cause.hasFlag(1) && &cause == &trigger && std::ranges::none_of(targetsOf(cause), isOfQuake1)) {
      return std::nullopt;
    }
    if (const auto aim = aimOf(cause)) {
      // Quake 3 puts the player's middle there, and Quake 1 the feet.
      const Entity& exit = *targetsOf(cause)[0];
      form.properties["teleport-to"] = formatPoint(isOfQuake1(&exit) ? *aim : raised(*aim, -23));
      form.properties["exit-velocity"] = formatPoint(headingOf(exit) * (isOfQuake1(&exit) ? 300 : 400));
    }
    return form;
  }

  /// Nothing if it is not there for a player.
  std::optional<Form> formOf(const Entity& entity) {
    const std::string_view meaning = meaningOf(entity);
    if (meaning == "door") {
      const auto opener = openers_.find(lowerCase(entity.text("targetname")));
      return formOfDoor(entity, opener == openers_.end() ? "" : nameOf(*opener->second));
    }
    if (meaning == "lift") return formOfPlatform(entity);
    if (meaning == "bobbing") return formOfBobbing(entity);
    if (meaning == "water") return Form{Tag::kWater};
    if (meaning == "ladder") return Form{Tag::kLadder};
    if (meaning == "hazard" || meaning == "pad" || meaning == "teleport") return formOfTrigger(entity, entity);
    if (meaning != "trigger") return meaning == "empty" ? std::nullopt : std::optional(Form{});
    for (const Entity* target : targetsOf(entity)) {
      if (auto form = target->pieces.empty() ? formOfTrigger(entity, *target) : std::nullopt) return form;
    }
    return std::nullopt;
  }

  void addPieces(const Entity& entity, std::span<const Entity* const> groups) {
    const std::optional<Form> form = formOf(entity);
    if (!form) return;
    const std::string kind = entity.text("classname");
    const bool isWorld = &entity == entities_.data() || kind == "func_group" || kind.starts_with("func_detail");
    Object object{
        .name = nameOf(entity), .aliases = {kind}, .properties = form->properties, .topNode = "world", .brush = true};
    if (!isWorld) object.properties.merge(propertiesOf(entity));
    for (const Entity* group : groups) object.topNode = object.aliases.emplace_back(group->text("_tb_name"));
    const bool isVolume = form->tag != Tag::kNone && form->tag != Tag::kDoor;
    for (const Piece& piece : entity.pieces) {
      const auto add = [&](Tag tag, std::string name) {
        addObject(object, piece, form->shift, entity.place);
        Object& added = scene_.sectors[0].objects.back();
        added.tag = tag;
        if (isWorld || tag != form->tag) added.name = std::move(name);
      };
      if (isVolume ? !piece.texture.ends_with("origin")
                   : piece.matter == Matter::kSolid || piece.matter == Matter::kLadder) {
        add(form->tag, piece.name);
      }
      if (isVolume) continue;
      if (piece.matter == Matter::kLadder) add(Tag::kLadder, "ladder");
      if (piece.matter == Matter::kWater) add(Tag::kWater, "water");
      if (piece.matter == Matter::kHazard) add(Tag::kExclude, piece.name);
    }
  }

  void addObject(const Object& object, const Piece& piece, Vec3 shift, const std::string& place) {
    Sector& sector = scene_.sectors[0];
    const auto placed = [&](Vec3 p) {
      return requireWithinWorld(scene_.frame.toWorking(p + shift), scene_.frame, place);
    };
    for (const Triangle& triangle : piece.triangles) {
      sector.triangles.push_back({placed(triangle.a), placed(triangle.b), placed(triangle.c),
                                  static_cast<std::uint32_t>(sector.objects.size())});
    }
    sector.objects.emplace_back(object).material = piece.texture;
  }

  std::vector<Entity> entities_;
  const MeshFile& file_;
  Scene scene_;
  std::multimap<std::string, const Entity*> named_;
  std::map<std::string, const Entity*> openers_;  // by what they target
  std::map<std::string, const Entity*> groups_;   // by id
};

}  // namespace

std::string Entity::text(const char* key) const {
  const auto found = keys.find(key);
  return found == keys.end() ? "" : found->second;
}

double Entity::number(const char* key, double otherwise) const { return parseNumber(text(key)).value_or(otherwise); }

std::optional<Vec3> Entity::vector(const char* key) const {
  std::string words(trimmed(text(key)));
  words.erase(std::ranges::unique(words, [](char a, char b) { return a == ' ' && b == ' '; }).begin(), words.end());
  std::ranges::replace(words, ' ', ',');
  return parsePoint(words);
}

bool Entity::hasFlag(unsigned flag) const {
  return (static_cast<unsigned>(std::clamp(number("spawnflags"), 0.0, 4e9)) & flag) != 0;
}

Scene sceneOf(std::vector<Entity> entities, const MeshFile& file, std::vector<std::string> warnings) {
  return SceneBuilder(std::move(entities), file).build(std::move(warnings));
}

}  // namespace navbake::quake
