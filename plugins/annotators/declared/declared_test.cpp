#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Declared);

constexpr Vec3 kCliffTop{4, 0, 6};

Vec3 placed(Vec3 point) { return EveryMethod::level().place(point); }

Level bareCliff() {
  Level level = EveryMethod::level();
  return addLedge(level, 6);
}

DeclaredLink linkOf(EdgeType type, std::string_view kind, Vec3 from, Vec3 to) {
  return {
      .type = type, .kind = std::string(kind), .name = "own", .from = placed(from), .to = placed(to), .origin = "it"};
}

TEST_P(Declared, ATeleportGoesThroughWallsAndCostsNoDistance) {
  settings.edits.links = {linkOf(EdgeType::kTeleport, "", kWest, kCliffTop)};
  const Navigation baked = bake(bareCliff(), {kWest, kCliffTop});
  EXPECT_EQ(baked.ways(kWest, kCliffTop), "there");
  EXPECT_EQ(baked.edges(EdgeType::kTeleport).at(0).edge.cost, 1);
  settings.edits.links[0].bothWays = true;
  settings.edits.links[0].cost = 40;
  const Navigation priced = bake(bareCliff(), {kWest, kCliffTop});
  EXPECT_EQ(priced.ways(kWest, kCliffTop), "both");
  EXPECT_EQ(priced.edges(EdgeType::kTeleport).at(1).edge.cost, 40);
  settings.edits.links[0].agents = {"other"};
  EXPECT_EQ(bake(bareCliff(), {kWest, kCliffTop}).ways(kWest, kCliffTop), "neither");
}

TEST_P(Declared, MarkersDeclareLinksByTheirProperties) {
  const Navigation baked = bake(
      bareCliff().marker("in", kWest, Tag::kNone, {{"teleport_to", "out"}, {"sound", "zap"}}).marker("out", kCliffTop),
      {kWest, kCliffTop});
  EXPECT_EQ(baked.ways(kWest, kCliffTop), "there");
  EXPECT_EQ(baked.edges(EdgeType::kTeleport).at(0).action(),
            (Action{.object = "in", .properties = {{"sound", "zap"}}}));
  EXPECT_THAT(bake(bareCliff().marker("in", kWest, Tag::kNone, {{"pad-to", "gone"}}), {kWest}).warnings,
              ElementsAre(AllOf(HasSubstr("the pad 'in'"), HasSubstr("no marker or object is named 'gone'"))));
}

TEST_P(Declared, ALiftPassesThroughItsOwnPlatformOnly) {
  settings.edits.links = {linkOf(EdgeType::kTeleport, kLiftKind, {-1, 0, 0}, {1, 0, 6})};
  const auto withPlatform = [&](const std::string& name) {
    return bake(bareCliff().object(name).box({-2, -1, 5.8}, {0, 1, 6}), {kWest, kCliffTop});
  };
  EXPECT_EQ(withPlatform("own").ways(kWest, kCliffTop), "there");
  EXPECT_EQ(withPlatform("own").edges(EdgeType::kTeleport).at(0).action().kind, "lift");
  EXPECT_EQ(withPlatform("roof").ways(kWest, kCliffTop), "neither");
  EXPECT_THAT(withPlatform("roof").warnings, ElementsAre(HasSubstr("the body touches 'roof'")));
}

TEST_P(Declared, APadThrowsFurtherThanAJumpAlongAClearArc) {
  agent.jumps = false;
  settings.edits.links = {linkOf(EdgeType::kJump, kPadKind, kWest, kCliffTop)};
  settings.edits.links[0].apex = 8;
  const auto under = [&](double ceiling) {
    return bake(bareCliff().box({-8, -3, ceiling}, {8, 3, 20}), {kWest, kCliffTop});
  };
  const Navigation baked = under(9.85);
  EXPECT_EQ(baked.ways(kWest, kCliffTop), "there");
  EXPECT_NEAR(baked.edges(EdgeType::kJump).at(0).launch().velocity.z, std::sqrt(2 * 9.81 * 8), 1e-6);
  EXPECT_EQ(under(9.78).ways(kWest, kCliffTop), "neither");
  settings.edits.links[0].apex.reset();
  EXPECT_EQ(under(9.78).ways(kWest, kCliffTop), "there") << "a lower arc is found";
}

TEST_P(Declared, AnAddedJumpIsTestedLikeAnyOther) {
  settings.pluginSettings["jump.automatic"] = 0;
  settings.edits.links = {linkOf(EdgeType::kJump, "", kWest, {2.2, 1, 0})};
  Level near = level();
  EXPECT_EQ(bake(addGap(near, 3)).ways(kWest, kEast), "there");
  Level far = level();
  const Navigation baked = bake(addGap(far, 4.6));
  EXPECT_EQ(baked.ways(kWest, kEast), "neither");
  EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("beyond the agent's limits")));
}

TEST_P(Declared, EditsRemoveAndRepriceByPlaceAndSayWhenTheyNoLongerApply) {
  settings.thinning.saving = 100;
  Level built = level();
  addGap(built, 2);
  settings.edits.edges = {{.from = placed({-2, 0, 0}), .within = 1.5, .remove = true, .origin = "first"},
                          {.type = EdgeType::kJump, .cost = 50, .origin = "second"},
                          {.to = placed({-2, 0, 0}), .within = 1.5, .multiplier = 2, .origin = "third"},
                          {.objects = {"door_*"}, .remove = true, .origin = "fourth"}};
  const Navigation baked = bake(built);
  EXPECT_EQ(baked.ways(kWest, kEast), "back");
  EXPECT_EQ(baked.edges(EdgeType::kJump).at(0).edge.cost, 100);
  EXPECT_THAT(baked.warnings, ElementsAre("fourth does not apply to the agent: no edge matches it"));
}

TEST_P(Declared, AJumpOverOpenGroundLeavesFromItsStart) {
  settings.edits.links = {linkOf(EdgeType::kJump, "", {-1, 0, 0}, {2, 0, 0}), linkOf(EdgeType::kJump, "", kWest, kEast),
                          linkOf(EdgeType::kLadder, "", kWest, kEast),
                          linkOf(EdgeType::kTeleport, "", {-7, 0, 0}, {7, 0, 0})};
  const Navigation baked = bake(level().floor({-8, -3}, {8, 3}), {{-7, 0, 0}, {7, 0, 0}});
  ASSERT_EQ(baked.edges(EdgeType::kJump).size(), 1);
  EXPECT_THAT(baked.edges(EdgeType::kJump)[0].edge.vias, IsEmpty());
  EXPECT_THAT(baked.warnings, ElementsAre(HasSubstr("beyond the agent's limits")));
  EXPECT_THAT(baked.edges(EdgeType::kLadder), IsEmpty());
  EXPECT_LT(baked.cost({-7, 0, 0}, {7, 0, 0}).value_or(9), 1.1);
}

TEST_P(Declared, AnEditPricesADoorsWholeCrossing) {
  Level built = level();
  addTwoRooms(built, 1.1).object("door", Tag::kDoor).box({0, -0.55, 0}, {0.05, 0.55, 2});
  settings.edits.edges = {{.objects = {"door"}, .cost = 100}};
  EXPECT_THAT(bake(built).cost(kWest, kEast).value_or(0), AllOf(::testing::Ge(100), ::testing::Lt(200)));
}

TEST_P(Declared, EditsRemoveByObject) {
  settings.edits.edges = {{.objects = {"door_*"}, .remove = true}};
  Level built = level();
  EXPECT_EQ(bake(addTwoRooms(built, 1.1).object("Door.001", Tag::kDoor).box({0, -0.55, 0}, {0.05, 0.55, 2}))
                .ways(kWest, kEast),
            "neither");
}

}  // namespace
}  // namespace navbake::testing
