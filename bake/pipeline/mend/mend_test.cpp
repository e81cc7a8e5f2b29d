#include "bake/pipeline/mend/mend.h"

#include <numbers>

#include "bake/pipeline/fingerprint.h"
#include "bake/testing/every_method.h"
#include "formats/scene/collision_rules.h"
#include "formats/scene/tag_rules.h"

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

TEST(Mend, MirroredTilesOfAFloorAreTurnedTogether) {
  Level tiles = EveryMethod::level().floor({-8, -2}, {0, 2});
  for (int i = 0; i < 5; ++i) addFaceDown(tiles.object("tile" + std::to_string(i)), {2.0 * i, -2}, {2.0 * i + 2, 2}, 0);
  EXPECT_EQ(countTurnedIn(tiles), 10);
}

TEST(Mend, CeilingsAndUndersidesAreLeft) {
  Level ceiling = Level().floor({-8, -2}, {8, 2});
  EXPECT_EQ(countTurnedIn(addFaceDown(ceiling, {-8, -2}, {8, 2}, 3)), 0);
  EXPECT_EQ(countTurnedIn(addFaceDown(ceiling, {-3, -1}, {3, 1}, 0)), 0) << "the floor goes on under it";
  EXPECT_EQ(countTurnedIn(Level().floor({-8, -2}, {0, 2}).object("block").box({0, -2, 0}, {3, 2, 3})), 0);
}

/// How many triangles have the tag that the latest object hints at.
std::ptrdiff_t countConfirmed(Level level, Tag hint, std::size_t objects = 1) {
  Sector& sector = level.sceneToChange().sectors[0];
  for (Object& object : std::span(sector.objects).last(objects)) {
    object.ranked = hint == Tag::kLod;
    object.hint = object.ranked ? Tag::kNone : hint;
  }
  const std::string hash = hashOfScene(level.scene());
  mend(level.sceneToChange(), {});
  EXPECT_EQ(hashOfScene(level.scene()), hash);
  const auto count =
      std::ranges::count(sector.triangles, hint, [&](const Triangle& each) { return sector.objects[each.object].tag; });
  EXPECT_EQ(level.scene().guesses.empty(), count == 0);
  return count;
}

Level yard() { return EveryMethod::level().floor({-30, -30}, {30, 30}); }

bool isSolid(Level level, Vec3 point) {
  mend(level.sceneToChange(), {});
  return Collision(level.sector()).insideSolid(level.place(point));
}

TEST(Mend, AClosedShellIsSolidWhateverIsInIt) {
  Level block = yard().object("block").box({-20, -20, -1}, {20, 20, 40}).object("shelf").box({-2, -2, 2}, {2, 2, 3});
  for (const Vec2 at : {Vec2{3, 0}, Vec2{-4, 0}, Vec2{0, 3}, Vec2{0, -4}}) {
    block.box(atHeight(at, 0), atHeight(at + Vec2{1, 1}, 2));
  }
  EXPECT_TRUE(isSolid(block, {0.5, 0.5, 1}));
  EXPECT_FALSE(isSolid(block, {25, 0, 1}));
  EXPECT_FALSE(isSolid(
      Level(block).object("cave").box({5, 5, 0}, {12, 12, 4}).turnInsideOut().object("table").box({6, 6, 0}, {7, 7, 1}),
      {9, 9, 1}));
}

/// One mesh of a wall, a slab and two tall blocks. A ray up from the origin first enters more than it leaves.
Level weldedWall() {
  Level wall = yard().object("world").box({-9, -1, 0}, {9, 1, 4}).box({-9, -1, 4}, {9, 5, 5});
  return wall.box({-9, -1, 4}, {9, 9, 30}).box({-9, -1, 2.5}, {9, 3, 40});
}

TEST(Mend, ClosedPiecesOfOneMeshAreSolidWhateverIsWeldedToThem) {
  Level wall = weldedWall();
  EXPECT_TRUE(isSolid(wall, {0, 0, 1}));
  wall.face({{9, -1, 0}, {12, -4, 0}, {12, -4, 4}, {9, -1, 4}});
  EXPECT_TRUE(isSolid(wall, {0, 0, 1}));
  EXPECT_FALSE(isSolid(wall, {0, 2, 1}));
}

TEST(Mend, CornersThatAreRoundedDifferentlyStillCloseASolid) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Level exact = weldedWall();
    Level wall;
    for (const auto& [a, b, c, object, number] : exact.sector().triangles) {
      wall.face({a + random.within(2e-4), b + random.within(2e-4), c + random.within(2e-4)});
    }
    EXPECT_TRUE(isSolid(wall, exact.place({0, 0, 1}))) << seed;
  }
}

TEST(Mend, ARoomUnderAHillIsNotInsideIt) {
  Level hill = yard().object("hill");
  const std::array<Vec3, 5> foot{{{-20, -20, 0}, {20, -20, -1}, {20, 20, 0}, {-20, 20, -1}, {-20, -20, 0}}};
  for (std::size_t i = 0; i < 4; ++i) hill.face({foot[i], foot[i + 1], {0, 0, 12}});
  EXPECT_TRUE(isSolid(hill, {1, 2, 1}));
  EXPECT_FALSE(isSolid(hill.object("ceiling").box({-4, -4, 3}, {4, 4, 3.3}), {1, 2, 1}));
}

TEST(Mend, SolidsThatAreInsideOutAreTurned) {
  EXPECT_EQ(countTurnedIn(Level().box({-8, -4, -0.5}, {8, 4, 0}).turnInsideOut()), 12) << "too low to stand in";
  const Level cube = Level().box({-2, -2, 0}, {2, 2, 3}).turnInsideOut();
  EXPECT_EQ(countTurnedIn(cube), 0);
  EXPECT_EQ(countTurnedIn(Level(cube).marker("start", {0, 0, 3.2}, Tag::kStart)), 12);
  EXPECT_EQ(countTurnedIn(Level(cube).object("yard").floor({-9, -9}, {9, 9})), 12);
  EXPECT_EQ(countTurnedIn(Level(cube).object("yard").floor({-9, -9}, {9, 9}).marker("start", {0, 0, 0}, Tag::kStart)),
            0);
  EXPECT_EQ(countTurnedIn(Level(cube).object("yard").floor({-9, -9}, {9, 9}).object("stool").box({0, 0, 0}, {1, 1, 1})),
            0);
}

TEST(Mend, AMirroredBlockWithThingsInItIsSolidUnlessThereIsAWayIn) {
  Level block = yard().object("block").box({-2, -2, 0}, {2, 2, 3}).turnInsideOut();
  block.object("stone").box({0, 0, 0}, {1, 1, 1}).marker("start", {9, 9, 0}, Tag::kStart);
  EXPECT_EQ(countTurnedIn(block), 12);
  EXPECT_EQ(countTurnedIn(block.marker("gate", {8, 8, 0}, Tag::kNone, {{"teleport-to", "-1,0,1"}})), 0);
}

/// A flat roof and walls of single sheets that face outward, with a doorway of some width in the middle of one.
Level hut(double yaw, double doorway) {
  Level level = Level(yaw, {3, 5, 0}).floor({-9, -9}, {9, 9}).object("hut").floor({-4, -4}, {4, 4}, 3);
  const auto wall = [&](Vec2 a, Vec2 b, double bottom) {
    level.face({atHeight(a, bottom), atHeight(b, bottom), atHeight(b, 3), atHeight(a, 3)});
  };
  const std::array<Vec2, 6> corners{{{4, doorway / 2}, {4, 4}, {-4, 4}, {-4, -4}, {4, -4}, {4, -doorway / 2}}};
  for (std::size_t i = 1; i < corners.size(); ++i) wall(corners[i - 1], corners[i], 0);
  wall(corners.back(), corners.front(), 2.2);
  return level;
}

TEST(Mend, AHutOfSingleSheetsIsARoomIfItsDoorwayIsOpen) {
  for (int i = 0; i < 8; ++i) {
    EXPECT_FALSE(isSolid(hut(i * 0.2, 1), {-2, -2, 1})) << i;
  }
  EXPECT_TRUE(isSolid(hut(0.4, 0.3), {-2, -2, 1}));
  EXPECT_TRUE(isSolid(hut(0.4, 1).object("plug").box({4, -1, 0}, {4.1, 1, 3}), {-2, -2, 1}));
}

TEST(Mend, MirroredBlocksOfAMergedMeshAreTurned) {
  const Level mirrored = yard().object("blocks").box({0, 0, 0}, {3, 3, 3}).turnInsideOut();
  EXPECT_EQ(countTurnedIn(Level(mirrored).box({3, 0, 0}, {7, 3, 3})), 12);
  EXPECT_TRUE(isSolid(Level(mirrored).box({3, 0, 0}, {7, 3, 3}), {1, 2, 1}));
  EXPECT_EQ(countTurnedIn(Level(mirrored).box({0, 0, 0}, {3, 3, 3})), 0) << "it is one box with two sides";
}

TEST(Mend, StrayFacesOfAClosedShellAreTurned) {
  const Level rock = yard().object("rock").box({-3, -3, 0}, {3, 3, 4});
  for (std::size_t stray = 2; stray < rock.sector().triangles.size(); ++stray) {
    Level level = rock;
    level.sceneToChange().sectors[0].triangles.faces[stray].turnOver();
    EXPECT_EQ(countTurnedIn(level), 1) << stray;
    EXPECT_TRUE(isSolid(level, {0.5, 0.2, 1})) << stray;
  }
}

/// A box that faces inward, less its floor.
Level hood(double height) {
  Level level = yard().object("hood").box({-2, -2, 0}, {2, 2, height}).turnInsideOut();
  Triangles& triangles = level.sceneToChange().sectors[0].triangles;
  std::erase_if(triangles.faces, [&](const IndexedTriangle& face) {
    return face.object == triangles.faces.back().object && std::ranges::all_of(face.corners, [&](std::uint32_t i) {
             return triangles.vertices[i].z < level.place({0, 0, 0.1}).z;
           });
  });
  return level;
}

TEST(Mend, SolidsWithNoBottomThatAreInsideOutAreTurned) {
  EXPECT_EQ(countTurnedIn(hood(1)), 10);
  EXPECT_EQ(countTurnedIn(hood(3).marker("start", {9, 9, 0}, Tag::kStart)), 10);
  EXPECT_EQ(countTurnedIn(hood(3).marker("start", {0, 0, 0}, Tag::kStart)), 0);
  EXPECT_EQ(countTurnedIn(hood(3)), 0) << "it may be a room";
}

TEST(Mend, ASkyDomeIsNoSolid) {
  const Level dome = yard().object("dome").box({-25, -25, -25}, {25, 25, 25});
  EXPECT_FALSE(isSolid(Level(dome).marker("start", {}, Tag::kStart), {0, 0, 1}));
  EXPECT_EQ(countConfirmed(dome, Tag::kSky), 12);
  EXPECT_EQ(countConfirmed(yard().object("sky").box({5, 5, 0}, {9, 9, 20}), Tag::kSky), 0);
}

TEST(Mend, HalfABallOverTheLevelIsNoSolidButAnIslandIs) {
  Level around = yard();
  const auto holdsTheYard = [&](const std::vector<Vec2>& profile) {  // as radius and height
    Level level = Level(around).object("thing");
    const auto at = [](Vec2 ring, int k) {
      return atHeight(turned({ring.x, 0}, k % 16 * std::numbers::pi / 8), ring.y);
    };
    for (std::size_t i = 1; i < profile.size(); ++i) {
      for (int k = 0; k < 16; ++k) {
        level.face({at(profile[i - 1], k), at(profile[i - 1], k + 1), at(profile[i], k + 1), at(profile[i], k)});
      }
    }
    return isSolid(level, {1, 2, 1});
  };
  const std::vector<Vec2> ball{{60, 0}, {58, 16}, {52, 30}, {42, 42}, {30, 52}, {16, 58}, {0, 60}};
  EXPECT_FALSE(holdsTheYard(ball));
  EXPECT_TRUE(holdsTheYard({{60, 0}, {30, 25}, {0, 40}}));
  around = EveryMethod::level().floor({-90, -90}, {90, 90});
  EXPECT_TRUE(holdsTheYard(ball)) << "nothing shows that the level is in it";
  around.object("house").box({9, 9, 0}, {15, 15, 4});
  EXPECT_FALSE(holdsTheYard(ball));
}

TEST(Mend, OnlyALevelSheetIsWater) {
  EXPECT_EQ(countConfirmed(yard().object("thing").floor({0, 0}, {9, 9}, 1), Tag::kWater), 2);
  EXPECT_EQ(countConfirmed(yard().object("thing").ramp({0, 0, 0}, {9, 9, 2}), Tag::kWater), 0);
  EXPECT_EQ(countConfirmed(yard().object("thing").box({0, 0, 0}, {9, 9, 0.1}), Tag::kWater), 0);
}

/// The names of the objects that have a tag once the usual rules have been applied.
std::vector<std::string> namesTagged(Level level, Tag tag) {
  Sector& sector = level.sceneToChange().sectors[0];
  applyEngineNames({}, sector);
  applyTagRules(defaultTagRules(), sector);
  mend(level.sceneToChange(), {});
  std::vector<std::string> names;
  for (const Object& object : sector.objects) {
    if (object.tag == tag) names.push_back(object.name);
  }
  return names;
}

/// Puts the latest object under a node that holds others too.
Level& under(const std::string& parent, Level& level) {
  level.sceneToChange().sectors[0].objects.back().parents = {parent};
  return level;
}

/// Two posts with these names, and a block as large as both.
Level arch(const char* left, const char* right, const char* block) {
  Level level = yard().object(left).box({0, -2, 0}, {1, -1, 3}).object(right).box({0, 1, 0}, {1, 2, 3});
  return level.object(block).box({0, -2, 0}, {1, 2, 3});
}

TEST(Mend, ACollisionMeshIsFinerThanAllLevelsOfDetail) {
  for (const char* collider : {"UCX_Arch_LOD0_00", "UCX_Arch_01", "Arch-col"}) {
    EXPECT_THAT(namesTagged(arch(collider, "post", "Arch_LOD1"), Tag::kLod), ElementsAre("Arch_LOD1")) << collider;
  }
  EXPECT_THAT(namesTagged(arch("UCX_Arch_00", "post", "Arch_LOD0"), Tag::kLod), ElementsAre("Arch_LOD0"));
  EXPECT_THAT(namesTagged(arch("UCX_Post_00", "post", "Arch_LOD1"), Tag::kLod), IsEmpty());
}

TEST(Mend, ALevelOfDetailMayBeInPartsOrABillboard) {
  for (const char* coarse : {"Arch_LOD1", "Arch_Billboard"}) {
    EXPECT_THAT(namesTagged(arch("Arch_LOD0", "Arch_LOD0.001", coarse), Tag::kLod), ElementsAre(coarse));
  }
  EXPECT_THAT(namesTagged(arch("Arch_L_LOD0", "Arch_R_LOD0", "Arch_LOD1"), Tag::kLod), ElementsAre("Arch_LOD1"));
  EXPECT_THAT(namesTagged(arch("Arch (2)", "post", "Arch_LOD1"), Tag::kLod), ElementsAre("Arch_LOD1"));
  EXPECT_THAT(namesTagged(arch("Arch_L_LOD0", "post", "Arch_LOD1"), Tag::kLod), IsEmpty()) << "one part is too small";
  EXPECT_THAT(namesTagged(arch("Arch_L", "Arch_R", "Arch_LOD1"), Tag::kLod), IsEmpty()) << "they may be ornaments";
  EXPECT_THAT(namesTagged(arch("Arch_Cube.001", "post", "Arch_LOD1_Cube.002"), Tag::kLod),
              ElementsAre("Arch_LOD1_Cube.002"))
      << "Blender's old OBJ exporter adds the mesh's name";
  EXPECT_THAT(namesTagged(arch("Arch", "post", "Arch_LOD"), Tag::kLod), ElementsAre("Arch_LOD"));
  for (const std::string parent : {"Arch", "Level"}) {
    Level parts = arch("Left_LOD0", "Right_LOD0", "Arch_LOD1");
    for (Object& object : parts.sceneToChange().sectors[0].objects) object.parents = {parent};
    EXPECT_EQ(namesTagged(parts, Tag::kLod).size(), parent == "Arch" ? 1 : 0);
  }
  Level groups = yard();
  under("LOD0", groups.object("posts").box({0, -2, 0}, {1, 2, 3}));
  under("LOD1", groups.object("block").box({0, -2, 0}, {1, 2, 3}));
  EXPECT_THAT(namesTagged(groups, Tag::kLod), ElementsAre("block"));
}

TEST(Mend, TheFittingsOfADoorOpenWithIt) {
  Level level = yard();
  under("Door", level.object("frame").box({-0.15, -3, 0}, {0.15, -0.6, 3}).box({-0.15, 0.6, 0}, {0.15, 3, 3}));
  under("Door", level.object("leaf").box({-0.03, -0.59, 0}, {0.03, 0.59, 2.19}));
  under("Door", level.object("panel").box({0.03, -0.5, 0.1}, {0.05, 0.5, 2.1}));
  level.object("bar").box({0.03, -0.5, 1}, {0.09, 0.5, 1.1}).object("boards").box({-0.2, -0.8, 1.3}, {-0.15, 0.8, 1.6});
  level.object("bucket").box({0.03, 0, 0}, {0.3, 0.2, 0.3}).object("bricks").box({-0.15, -0.6, 0}, {-0.03, 0.6, 2.2});
  EXPECT_THAT(namesTagged(level, Tag::kDoor), ElementsAre("leaf", "panel", "bar"));
}

TEST(Mend, OnlyTheFinestLevelOfDetailCollides) {
  Level rocks =
      yard().object("Rock_LOD2").box({-2, -2, 0}, {2, 2, 3}).object("Rock_LOD0.001").box({-1, -1, 0}, {1, 1, 2});
  EXPECT_EQ(countConfirmed(rocks, Tag::kLod, 2), 12);
  EXPECT_EQ(countConfirmed(rocks.object("Rock_LOD1").box({9, 9, 0}, {11, 11, 2}), Tag::kLod, 3), 12)
      << "it is alone there";
  EXPECT_EQ(countConfirmed(rocks.object("Moss_LOD1").box({-1, -1, 0}, {1, 1, 2}), Tag::kLod, 4), 12);
}

TEST(Mend, TheFinestLevelOfDetailMayHaveTheBareName) {
  const auto coarseBeside = [](const char* name) {
    return countConfirmed(
        yard().object(name).box({-1, -1, 0}, {1, 1, 2}).object("Gate_LOD1").box({-2, -2, 0}, {2, 2, 3}), Tag::kLod);
  };
  EXPECT_EQ(coarseBeside("Gate"), 12);
  EXPECT_EQ(coarseBeside("gate.003"), 12);
  EXPECT_EQ(coarseBeside("Gatepost"), 0);
}

TEST(Mend, FrondsAreFoliageButRampsAndStepsAreNot) {
  // A strip along X, through points that are given as X and height.
  const auto strip = [](double width, const std::vector<Vec2>& profile) {
    Level level = yard().object("thing");
    for (std::size_t i = 1; i < profile.size(); ++i) {
      const auto [a, b] = std::pair(profile[i - 1], profile[i]);
      level.face({{a.x, 0, a.y}, {b.x, 0, b.y}, {b.x, width, b.y}, {a.x, width, a.y}});
    }
    return countConfirmed(level, Tag::kFoliage);
  };
  const std::vector<Vec2> arch{{0, 0}, {0.2, 0.5}, {0.6, 0.8}, {0.8, 0.8}, {1.2, 0.55}};
  EXPECT_EQ(strip(0.25, arch), 8);
  EXPECT_EQ(strip(1.5, arch), 0);
  EXPECT_EQ(strip(1.5, {{0, 0}, {0, 0.2}, {0.3, 0.2}, {0.3, 0.4}, {0.6, 0.4}}), 0);
  EXPECT_EQ(strip(0.25, {{0, 1}, {2, 1.45}}), 0);
}

TEST(Mend, OnlyCardsAreFoliageAndOnlySheetsAreDecals) {
  const auto card = [](double width, double height) {
    return yard().object("thing").face({{0, 0, 0}, {width, 0, 0}, {width, 0, height}, {0, 0, height}});
  };
  EXPECT_EQ(countConfirmed(card(1, 0.7), Tag::kFoliage), 2);
  EXPECT_EQ(countConfirmed(card(1, 0.7).floor({2, 2}, {3, 3}, 1).box({5, 5, 0}, {6, 6, 1}), Tag::kFoliage), 2);
  EXPECT_EQ(countConfirmed(card(8, 1.5), Tag::kFoliage), 0);
  EXPECT_EQ(countConfirmed(card(1, 0.7).floor({2, 2}, {2.1, 2.1}, 0.6), Tag::kFoliage), 4) << "a flower's head";
  EXPECT_EQ(countConfirmed(yard().object("thing").box({0, 0, 0}, {0.03, 0.03, 0.6}), Tag::kFoliage), 12) << "a blade";
  EXPECT_EQ(countConfirmed(yard().object("thing").box({0, 0, 0}, {0.1, 0.1, 1.5}), Tag::kFoliage), 0) << "a stake";
  EXPECT_EQ(countConfirmed(card(8, 3).box({5, 5, 0}, {6, 6, 1}), Tag::kDecal), 2);
}

TEST(Mend, ASlabThatFillsAnOpeningIsADoor) {
  Level wall = yard().object("wall").box({-0.15, -3, 0}, {0.15, -0.6, 3}).box({-0.15, 0.6, 0}, {0.15, 3, 3});
  wall.box({-0.15, -0.6, 2.2}, {0.15, 0.6, 3});
  EXPECT_EQ(countConfirmed(wall, Tag::kDoor), 0);
  EXPECT_EQ(countConfirmed(Level(wall).object("leaf").box({-0.03, -0.59, 0}, {0.03, 0.59, 2.19}), Tag::kDoor, 2), 12);
  EXPECT_EQ(countConfirmed(Level(wall).object("plug").box({-0.15, -0.6, 0}, {0.15, 0.6, 2.2}), Tag::kDoor), 0);
  EXPECT_EQ(countConfirmed(Level(wall).object("spare").box({4, -0.59, 0}, {4.06, 0.59, 2.19}), Tag::kDoor), 0);
  Level cell = Level(wall).object("bars");
  for (int i = 0; i < 8; ++i) cell.box({-0.01, i * 0.16 - 0.57, 0}, {0.01, i * 0.16 - 0.55, 2.19});
  EXPECT_EQ(countConfirmed(cell, Tag::kDoor), 8 * 12);
}

TEST(Mend, ALeafThatStandsAjarIsADoor) {
  const auto isDoor = [](double degrees, double hinge, bool bricked) {
    Level level = Level(0.83, {7, 3, 0}).floor({-8, -4}, {8, 4}).object("wall").box({-0.15, -3, 0}, {0.15, -0.6, 3});
    level.box({-0.15, 0.6, 0}, {0.15, 3, 3}).box({-0.15, -0.6, bricked ? 0 : 2.2}, {0.15, 0.6, 3});
    Ring leaf{{-0.03, -0.59}, {0.03, -0.59}, {0.03, 0.59}, {-0.03, 0.59}};
    for (Vec2& corner : leaf) corner = turned(corner - Vec2{0, hinge}, radians(degrees)) + Vec2{0, hinge};
    return countConfirmed(level.object("leaf").prism(leaf, 0, 2.19), Tag::kDoor, 2) == 12;
  };
  for (const double hinge : {-0.59, 0.59}) {
    for (int degrees = -70; degrees <= 70; degrees += 5) EXPECT_TRUE(isDoor(degrees, hinge, false)) << degrees;
    EXPECT_FALSE(isDoor(90, hinge, false));
    EXPECT_FALSE(isDoor(60, hinge, true));
  }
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
