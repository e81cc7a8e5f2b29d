#include "bake/testing/every_method.h"
#include "bake/testing/files.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Doors);

bool passesAnObject(const Edge& edge) { return edge.action && !edge.action->obstacles.empty(); }

Level rooms(double opening = 1.1) {
  Level level = EveryMethod::level();
  return addTwoRooms(level, opening);
}

Level withDoor(Level level, const Properties& properties = {}, Tag tag = Tag::kDoor) {
  return level.object("door_cell", tag, properties).box({-0.03, -0.55, 0}, {0.03, 0.55, 2.1});
}

std::string textOf(Vec3 direction) {
  return formatPoint(EveryMethod::level().place(direction) - EveryMethod::level().place({}), 6);
}

TEST_P(Doors, EveryWayThroughADoorNamesIt) {
  const Navigation baked =
      bake(withDoor(rooms(), {{"key", "red"}, {"navbake", "door"}}), {kWest, kEast, {-4, 3, 0}, {-1, -3, 0}});
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  ASSERT_THAT(baked.edges(EdgeType::kDoor), Not(IsEmpty()));
  for (const PlacedEdge& door : baked.edges(EdgeType::kDoor)) {
    EXPECT_EQ(door.action().object, "door_cell");
    EXPECT_THAT(door.action().obstacles, ElementsAre(Obstacle{.object = "door_cell", .properties = {{"key", "red"}}}));
  }
  const Navigation shut = baked.without(passesAnObject);
  EXPECT_EQ(shut.ways(kWest, kEast), "neither");
  EXPECT_EQ(shut.ways({-4, 3, 0}, {-1, -3, 0}), "both");
}

TEST_P(Doors, ADoorCostsOnceAndIsThereWithoutLinks) {
  settings.links = false;
  const double usual = bake(withDoor(rooms())).cost(kWest, kEast).value_or(0);
  settings.pluginSettings["cost.door"] = 102;
  EXPECT_NEAR(bake(withDoor(rooms())).cost(kWest, kEast).value_or(0), usual + 100, 1e-6);
}

TEST_P(Doors, ADoorAcrossAPlainCorridorSplitsIt) {
  const Navigation baked = bake(withDoor(level().floor({-8, -0.55}, {8, 0.55})));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  EXPECT_EQ(baked.without(passesAnObject).ways(kWest, kEast), "neither");
}

TEST_P(Doors, ADoorPaintedOnAWallGivesNothing) {
  const Navigation baked = bake(rooms(0).object("door", Tag::kDoor).box({-0.25, -0.55, 0}, {-0.1, 0.55, 2.1}));
  EXPECT_EQ(baked.ways(kWest, kEast), "neither");
  EXPECT_THAT(baked.edges(EdgeType::kDoor), IsEmpty());
}

TEST_P(Doors, ADoorwayMustStillBeWideEnough) {
  EXPECT_EQ(bake(withDoor(rooms(0.82))).ways(kWest, kEast), "both");
  EXPECT_EQ(bake(withDoor(rooms(0.79))).ways(kWest, kEast), "neither");
}

TEST_P(Doors, AHandleGoesWithItsDoor) {
  const Navigation baked =
      bake(withDoor(rooms().object("door_handle", Tag::kDoor).box({-0.1, 0.35, 1}, {0.1, 0.5, 1.05})));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  for (const PlacedEdge& door : baked.edges(EdgeType::kDoor)) {
    EXPECT_THAT(door.action().obstacles, ElementsAre(Obstacle{.object = "door_cell"}));
  }
}

TEST_P(Doors, TwoDoorsInARowArePaidForTwice) {
  const Level built = withDoor(level().floor({-8, -0.55}, {8, 0.55}))
                          .object("door_2", Tag::kDoor)
                          .box({0.6, -0.55, 0}, {0.65, 0.55, 2});
  const double usual = bake(built).cost(kWest, kEast).value_or(0);
  settings.pluginSettings["cost.door"] = 102;
  EXPECT_NEAR(bake(built).cost(kWest, kEast).value_or(0), usual + 200, 1e-6);
}

TEST_P(Doors, BothLeavesOfADoubleDoorAreNamed) {
  Level built = rooms(1.2);
  built.object("door_left", Tag::kDoor)
      .box({0, -0.6, 0}, {0.05, 0, 2})
      .object("door_right", Tag::kDoor)
      .box({0, 0, 0}, {0.05, 0.6, 2});
  const Navigation baked = bake(built);
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  for (const std::string leaf : {"door_left", "door_right"}) {
    const auto names = [&](const Edge& edge) {
      return edge.action && std::ranges::count(edge.action->obstacles, leaf, &Obstacle::object) > 0;
    };
    EXPECT_EQ(baked.without(names).ways(kWest, kEast), "neither") << leaf;
  }
}

TEST_P(Doors, AOneWayDoorIsPassedOneWay) {
  EXPECT_EQ(bake(withDoor(rooms(), {{"one-way", textOf({1, 0, 0})}})).ways(kWest, kEast), "there");
  EXPECT_EQ(bake(withDoor(rooms(), {{"one_way", "-x"}})).ways(kWest, kEast), "back");
  EXPECT_THAT(errorOf([&] { return bake(withDoor(rooms(), {{"one-way", "true"}})); }),
              AllOf(HasSubstr("'door_cell'"), HasSubstr("one-way")));
  const Navigation pruned = bake(withDoor(rooms(), {{"one-way", "-x"}}).marker("start", kWest, Tag::kStart));
  const Vec3 east = level().place({1, 0, 0}) - level().place({});
  for (const Node& node : pruned.graph.nodes) EXPECT_LT(dot(node.position - level().place({}), east), 0);
}

TEST_P(Doors, AnAgentThatOpensNoDoorsPassesOnlyThoseThatStandOpen) {
  agent.opensDoors = false;
  EXPECT_EQ(bake(withDoor(rooms())).ways(kWest, kEast), "neither");
  const Navigation baked = bake(withDoor(rooms(), {{"open", "true"}}));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  EXPECT_TRUE(baked.edges(EdgeType::kDoor).at(0).action().obstacles.at(0).open);
}

TEST_P(Doors, ADropThroughATrapdoorNamesIt) {
  Level built = level();
  built.floor({-8, -1}, {8, 1}, -2.5).box({-8, -1, -0.2}, {-1, 1, 0}).box({1, -1, -0.2}, {8, 1, 0});
  const Navigation baked =
      bake(built.object("door_hatch", Tag::kDoor).box({-1, -1, -0.1}, {1, 1, -0.05}), {kWest, {4, 0, -2.5}});
  EXPECT_EQ(baked.ways(kWest, {4, 0, -2.5}), "there");
  EXPECT_EQ(baked.without(passesAnObject).ways(kWest, {4, 0, -2.5}), "neither");
}

TEST_P(Doors, ACrateIsPushedOverPlanks) {
  Level deck = level().box({-0.1, -4, 0}, {0.1, -0.6, 3}).box({-0.1, 0.6, 0}, {0.1, 4, 3});
  for (int i = -15; i < 15; ++i) deck.floor({0.4 * i + 0.05, -4}, {0.4 * i + 0.35, 4});
  deck.object("crate", Tag::kMovable).box({-0.5, -0.5, 0}, {0.5, 0.5, 1.5});
  EXPECT_EQ(bake(deck, {{-1.5, 0, 0}, {1.5, 0, 0}}).ways(kWest, kEast), "both");
}

TEST_P(Doors, ACrateIsPushedToWhereItBlocksNothing) {
  const auto crated = [](Level built) {
    return built.object("crate", Tag::kMovable).box({-0.5, -0.5, 0}, {0.5, 0.5, 1.5});
  };
  const Navigation baked = bake(crated(rooms()), {{-1.5, 0, 0}, {1.5, 0, 0}});
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  EXPECT_EQ(baked.without(passesAnObject).ways(kWest, kEast), "neither");
  for (const PlacedEdge& door : baked.edges(EdgeType::kDoor)) {
    const Vec3 move = door.action().obstacles.at(0).move.value_or(Vec3{});
    const Vec3 moved = level().place({}) + move;
    EXPECT_EQ(move.z, 0);
    for (std::size_t i = 1; i < door.route.size(); ++i) {
      EXPECT_GT(distance(moved, nearestOnSegment(moved, door.route[i - 1], door.route[i])), 0.899);
    }
  }

  const Navigation stuck = bake(crated(level().floor({-9, -0.55}, {9, 0.55})));
  EXPECT_EQ(stuck.ways(kWest, kEast), "neither");
  EXPECT_THAT(stuck.warnings, ElementsAre(AllOf(HasSubstr("'crate'"), HasSubstr("no room to push"))));
  EXPECT_THAT(bake(crated(level().floor({-8, -4}, {8, 4}))).edges(EdgeType::kDoor), IsEmpty()) << "it is walked round";
  agent.movesObjects = false;
  EXPECT_EQ(bake(crated(rooms())).ways(kWest, kEast), "neither");
}

TEST_P(Doors, ADeclaredMoveMustClearTheWay) {
  const Navigation baked = bake(withDoor(rooms(), {{"move", "0,0,1.85"}}, Tag::kMovable));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  EXPECT_EQ(baked.edges(EdgeType::kDoor).at(0).action().obstacles.at(0).move, (Vec3{0, 0, 1.85}));
  EXPECT_EQ(bake(withDoor(rooms(), {{"move", textOf({0, 1.2, 0})}})).ways(kWest, kEast), "both");
  const Navigation tooLittle = bake(withDoor(rooms(), {{"move", "0,0,1.7"}}, Tag::kMovable));
  EXPECT_EQ(tooLittle.ways(kWest, kEast), "neither");
  EXPECT_THAT(tooLittle.warnings, ElementsAre(HasSubstr("does not clear the way")));
}

}  // namespace
}  // namespace navbake::testing
