#include "bake/pipeline/mend/mend.h"

#include "bake/pipeline/fingerprint.h"
#include "plugins/annotators/every_method.h"

namespace navbake::testing {
namespace {

Level& addFaceDown(Level& level, Vec2 lo, Vec2 hi, double z) {
  return level.face({{lo.x, lo.y, z}, {lo.x, hi.y, z}, {hi.x, hi.y, z}, {hi.x, lo.y, z}});
}

std::size_t countTurnedIn(const Level& level) {
  Scene scene = level.scene();
  mend(scene, {});
  EXPECT_EQ(hashOfScene(scene), hashOfScene(level.scene()));
  std::size_t turned = 0;
  for (std::size_t i = 0; i < level.sector().triangles.size(); ++i) {
    turned += scene.sectors[0].triangles[i].b == level.sector().triangles[i].b ? 0U : 1U;
  }
  return turned;
}

TEST(Mend, AFaceThatPointsDownInAFloorIsFloor) {
  for (const double halfWidth : {2.0, 1.3}) {  // the second shares no corner with its neighbours
    Level built = EveryMethod::level().floor({-8, -2}, {-3, 2}).floor({3, -2}, {8, 2});
    addFaceDown(built.object("odd"), {-3, -halfWidth}, {3, halfWidth}, 0);
    EXPECT_EQ(Navigation(built, {.links = false}, builtInPlugins()).ways(kWest, kEast), "both");
  }
}

TEST(Mend, CeilingsAndUndersidesAreLeft) {
  Level ceiling = Level().floor({-8, -2}, {8, 2});
  EXPECT_EQ(countTurnedIn(addFaceDown(ceiling, {-8, -2}, {8, 2}, 3)), 0);
  EXPECT_EQ(countTurnedIn(addFaceDown(ceiling, {-3, -1}, {3, 1}, 0)), 0) << "the floor goes on under it";
  EXPECT_EQ(countTurnedIn(Level().floor({-8, -2}, {0, 2}).object("block").box({0, -2, 0}, {3, 2, 3})), 0);
}

TEST(Mend, ACubeWithEverythingInItIsARoom) {
  const Level cube = EveryMethod::level().box({-8, -4, 0}, {8, 4, 3});
  EXPECT_EQ(countTurnedIn(cube), 0);
  EXPECT_EQ(countTurnedIn(Level(cube).marker("start", {0, 0, 1.7}, Tag::kStart)), 12);
  EXPECT_EQ(countTurnedIn(Level(cube).marker("start", {0, 0, 2.6}, Tag::kStart)), 0) << "it is sunk into the top";
  EXPECT_EQ(countTurnedIn(Level(cube).object("table").box({0, 0, 0}, {1, 1, 1})), 12);
  EXPECT_EQ(countTurnedIn(Level(cube).object("post").box({0, 0, 0}, {1, 1, 4})), 0);
  EXPECT_EQ(countTurnedIn(Level(cube).object("yard").floor({-12, -9}, {12, 9})), 0);
}

}  // namespace
}  // namespace navbake::testing
