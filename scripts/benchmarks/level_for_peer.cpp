// For scripts/bench: writes what is solid in a brush map as a Y-up OBJ in metres, and prints where its spawn points and
// items come to rest, as "spawn X Y Z" or "item X Y Z" in metres with Z up.
#include <fstream>
#include <iostream>

#include "bake/collision/collision.h"
#include "bake/core/text.h"
#include "formats/scene/import_scene.h"

namespace navbake {
namespace {

std::string wordsOfPoint(Vec3 p) {
  return formatNumber(p.x, 4) + " " + formatNumber(p.y, 4) + " " + formatNumber(p.z, 4);
}

void convert(const char* level, const char* output) {
  const Scene scene = importScene(level);
  const Sector& sector = scene.sectors.at(0);
  std::ofstream obj(output);
  obj.exceptions(std::ios::failbit | std::ios::badbit);
  for (const Triangle& triangle : sector.triangles) {
    if (!sector.blocks(triangle)) continue;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
      obj << "v " << wordsOfPoint(Frame{}.toFile(corner)) << "\n";
    }
    obj << "f -3 -2 -1\n";
  }
  const Collision collision(sector);
  for (const Marker& marker : sector.markers) {
    const MatchableName kind(propertyOf(marker.properties, "classname").value_or(""));
    const bool hangs = propertyOf(marker.properties, "spawnflags") == "1";
    const bool isItem = kind.matches({"weapon_*", "ammo_*", "item_*"}) && !hangs;
    const auto floor = collision.castRay(marker.position, {0, 0, -1});
    if (!floor || (!isItem && !kind.matches({"info_player_@(deathmatch|start)"}))) continue;
    std::cout << (isItem ? "item " : "spawn ") << wordsOfPoint(raised(marker.position, -floor->distance)) << "\n";
  }
}

}  // namespace
}  // namespace navbake

int main(int count, char** words) try {
  if (count != 3) throw std::runtime_error("usage: level_for_peer LEVEL OUTPUT.obj");
  navbake::convert(words[1], words[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
