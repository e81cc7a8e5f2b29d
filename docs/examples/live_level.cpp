// Usage: live_level PACK, where PACK is made from testdata/keep.glb
#include <iostream>

#include "bake/runtime/load.h"
#include "bake/runtime/queries.h"

int main(int count, char** words) {
  const navbake::Vec3 player{0, 0, 16};

  auto graph = navbake::openPack(count > 1 ? words[1] : "keep.navpack");
  if (!graph) return 2;
  const navbake::Box3 near = navbake::Box3{player, player}.grown(50);
  if (!graph->setLoaded([&](const navbake::TileInfo& tile) { return tile.bounds.touches(near); })) return 2;

  const auto barrel = graph->addObstacle({navbake::Cylinder{.base = {0, 0, 14}, .radius = 0.5, .height = 2}});
  const auto hit = navbake::raycast(*graph, {player}, {0, 0, 12});
  if (!barrel || !hit || !hit->blocked) return 1;
  std::cout << "Stopped at z = " << hit->place.position.z << "\n";
  graph->removeObstacle(*barrel);
}
