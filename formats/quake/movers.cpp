#include "formats/quake/movers.h"

#include "bake/core/text.h"

namespace navbake::quake {
namespace {

constexpr double kUsualLip = 8;  // units of a mover that stay in sight

/// It cannot be called. One who comes while it is away waits half of its pause and its way back.
Properties propertiesOfLift(Vec3 move, double speed, double pause) {
  return {{"lift-move", formatPoint(move)},
          {"speed", formatNumber(speed)},
          {"wait", formatNumber((pause + length(move) / speed) / 2)},
          {"both-ways", "false"}};
}

double speedOf(const Entity& entity, double usual) {
  return entity.number("speed") > 0 ? entity.number("speed") : usual;
}

}  // namespace

Vec3 headingOf(const Entity& entity) {
  const Vec3 angles = entity.vector("angles").value_or(Vec3{0, entity.number("angle"), 0});
  if (angles == Vec3{0, -1, 0} || angles == Vec3{0, -2, 0}) return {0, 0, angles.y == -1 ? 1.0 : -1.0};
  const double down = radians(angles.x);
  const double round = radians(angles.y);
  return {std::cos(down) * std::cos(round), std::cos(down) * std::sin(round), -std::sin(down)};
}

Box3 boundsOf(const Entity& entity) {
  Box3 box;
  for (const Piece& piece : entity.pieces) {
    for (const Triangle& triangle : piece.triangles) box.addBox(triangle.bounds());
  }
  return box;
}

Form formOfDoor(const Entity& door, const std::string& opener) {
  constexpr unsigned kStartsOpen = 1;
  const Vec3 size = boundsOf(door).size();
  const Vec3 way = headingOf(door);
  const Vec3 move = way * (std::abs(way.x) * size.x + std::abs(way.y) * size.y + std::abs(way.z) * size.z -
                           door.number("lip", kUsualLip));
  const bool isShot = door.number("health") > 0;
  const bool opensAlone = door.text("targetname").empty() && !isShot;
  const bool slides = !door.text("classname").ends_with("rotating");
  Form form{.shift = door.hasFlag(kStartsOpen) && slides ? move : Vec3{}};
  if (!opensAlone && !isShot && opener.empty()) return form;  // nothing ever moves it

  const bool isLevel = size.z < std::min(size.x, size.y);
  if (isLevel && slides && std::abs(way.z) > 0.99) {
    form.properties =
        propertiesOfLift(form.shift == move ? -move : move, speedOf(door, 400), std::max(0.0, door.number("wait", 2)));
  } else if (form.shift == Vec3{}) {
    form.tag = Tag::kDoor;
    // A hatch that opens for all who come near bears nobody.
    if (isLevel && opensAlone) form.properties["open"] = "true";
  }
  if (!opensAlone) form.properties["opened-by"] = opener.empty() ? "shot" : opener;
  return form;
}

Form formOfPlatform(const Entity& platform) {
  const double height = platform.number("height", boundsOf(platform).size().z - platform.number("lip", kUsualLip));
  return {.shift = {0, 0, -height}, .properties = propertiesOfLift({0, 0, height}, speedOf(platform, 200), 1)};
}

Form formOfBobbing(const Entity& bobbing) {
  Vec3 axis{0, 0, 1};
  if (bobbing.hasFlag(2)) axis = {0, 1, 0};
  if (bobbing.hasFlag(1)) axis = {1, 0, 0};
  const double period = speedOf(bobbing, 4);
  return {.properties = {{"lift-swing", formatPoint(axis * bobbing.number("height", 32))},
                         {"period", formatNumber(period)},
                         {"wait", formatNumber(period / 2)}}};
}

}  // namespace navbake::quake
