#include "bake/tools/explain/explain.h"

#include "bake/core/error.h"
#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

class Explanations : public ::testing::Test {
 public:
  static std::string linesOf(const Explanation& explanation) {
    std::string text = explanation.yes ? "yes" : "no";
    for (const Reason& reason : explanation.reasons) {
      text.append("\n").append(reason.cause).append(": ").append(reason.text).append(" [").append(reason.change) += ']';
    }
    return text;
  }
  [[nodiscard]] std::string place(Vec3 point) const {
    return linesOf(explainPlace({level.scene(), settings, registry}, point));
  }
  [[nodiscard]] std::string route(Vec3 to = kEast) const {
    return linesOf(explainRoute({level.scene(), settings, registry}, kWest, to));
  }

  Level level;
  BakeSettings settings;
  Registry registry = builtInPlugins();
};

using ::testing::StartsWith;

TEST_F(Explanations, KnowThatFeetSpanAGap) {
  level.floor({-8, -8}, {-0.05, 8}).floor({0.05, -8}, {8, 8});
  EXPECT_THAT(place({0, 0, 0}), StartsWith("yes"));
}

TEST_F(Explanations, SayWhyThereIsNoNode) {
  level.floor({-8, -8}, {8, 8}).object("beam").box({-6, 4, 1.62}, {-2, 7, 4}).object("roof").ramp({2, 4, 0}, {4, 7, 3});
  level.object("rock[1]")
      .box({2, -7, 0}, {6, -3, 4})
      .object("lid")
      .face({{-6, -7, 3}, {-6, -3, 3}, {-2, -3, 3}, {-2, -7, 3}});
  EXPECT_THAT(place({0, 0, 0}), StartsWith("yes\nnode: The closest node is"));
  EXPECT_EQ(place({-4, 5.5, 0}),
            "no\nheadroom: There is 1.62 m of headroom under 'beam', and the agent needs 1.8 m. [--height 1.62]");
  EXPECT_EQ(place({3, 5.5, 2}),
            "no\nsteep: It is too steep: 'roof' slopes at 56.3 degrees, and the agent walks on 45. [--slope 57]");
  EXPECT_THAT(place({4, -5, 0}), StartsWith("no\nsolid: It is inside 'rock[1]'. [--exclude 'rock\\[1]']"));
  EXPECT_THAT(place({1.75, -5, 0}),
              AllOf(StartsWith("no\nwall: It is 0.25 m from 'rock[1]'"), HasSubstr("[--radius 0.2]")));
  EXPECT_THAT(place({7.9, 0, 0}), StartsWith("no\nledge: It is 0.1 m from a ledge"));
  EXPECT_THAT(place({-4, -5, 3.2}), AllOf(StartsWith("no\nflipped"), HasSubstr("--two-sided 'lid'")));
  EXPECT_THAT(place({20, 0, 0}), StartsWith("no\nno-ground"));
  settings.starts = {{0, 0, 0}};
  EXPECT_THAT(place({4, -5, 4}), AllOf(StartsWith("no\npruned"), HasSubstr("cut off from the starts")));
  settings.areas.push_back({.box = Box3{{-1, 1, -1}, {1, 3, 1}}, .exclude = true});
  EXPECT_THAT(place({0, 2, 0}), StartsWith("no\nexcluded"));
}

TEST_F(Explanations, FindTheTightestDoorwayOnTheBestWay) {
  level.floor({-8, -6}, {8, 6}).object("wall").box({-0.1, -7, 0}, {0.1, -0.2, 9}).box({-0.1, 0.2, 0}, {0.1, 3, 9});
  level.object("post").box({-0.1, 3.63, 0}, {0.1, 7, 9});
  EXPECT_THAT(route(), AllOf(StartsWith("no\nnarrow: At "), HasSubstr(",3."), HasSubstr("'wall'"), HasSubstr("'post'"),
                             HasSubstr("is 0.63 m wide, and the agent needs 0.8 m. [--radius 0.31]")));
  settings.agent.radius = 0.31;
  EXPECT_THAT(route(), StartsWith("yes"));
}

TEST_F(Explanations, SayHowWideAGapIs) {
  // The default agent flies 4.515 m, and lands a radius in from the edge.
  addGap(level, 4.5);
  EXPECT_THAT(route(), HasSubstr("is 4.5 m wide, and the agent jumps about 4.12 m. [--run-speed 5.5]"));
}

TEST_F(Explanations, NameWhatClosesADoorwayAndNotItsWall) {
  addTwoRooms(level, 1.2).object("wardrobe").box({-0.4, -0.9, 0}, {0.2, 0.9, 9});
  EXPECT_THAT(route(), AllOf(StartsWith("no\nblocked"), HasSubstr("'wardrobe' is in the way. [--exclude 'wardrobe']")));
}

TEST_F(Explanations, SayHowHighALedgeIsAndHowDeepADrop) {
  addLedge(level, 1.5);
  EXPECT_THAT(route({4, 0, 1.5}), AllOf(HasSubstr("rises 1.5 m"), HasSubstr("[--vault-height 1.5]")));
  level = Level();
  addGap(level, 0, -4);
  EXPECT_THAT(route({4, 0, -4}), HasSubstr("is 4 m deep, and the agent goes down 3 m. [--max-drop 4]"));
}

TEST_F(Explanations, NameBothOfTwoCausesInARowWithAChangeForBoth) {
  addTwoRooms(level, 0.6).object("duct").box({2, -5, 1.5}, {3, 5, 9});
  EXPECT_THAT(
      route({5, 0, 0}),
      AllOf(StartsWith("no\nnarrow"), HasSubstr("is 0.6 m wide"), HasSubstr("\nheadroom"),
            HasSubstr("1.5 m of headroom under 'duct', and the agent needs 1.8 m. [--height 1.49 --radius 0.29]")));
  EXPECT_THAT(route({2.5, 0, 0}), AllOf(StartsWith("no\nnarrow"), HasSubstr("\nheadroom"))) << "the goal has no ground";
  settings.agent.height = 1.49;
  settings.agent.radius = 0.29;
  EXPECT_THAT(route({5, 0, 0}), StartsWith("yes"));
}

TEST_F(Explanations, FollowAPassageThatBends) {
  level.floor({-8, -6}, {8, 6})
      .object("west")
      .box({-2, -7, 0}, {-0.3, -2, 9})
      .box({-2, -1.4, 0}, {-0.3, 7, 9})
      .box({-0.3, -7, 0}, {0.3, -2, 9});
  level.object("east").box({0.3, -7, 0}, {2, 1.4, 9}).box({-0.3, 2, 0}, {2, 7, 9});
  EXPECT_THAT(route(), AllOf(StartsWith("no\nnarrow"), ::testing::ContainsRegex("is 0\\.(6|59) m wide")));
}

TEST_F(Explanations, MeasureABeamAFenceAndABank) {
  addGap(level, 7).object("beam").box({-3.5, -0.25, -1}, {3.5, 0.25, 0});
  EXPECT_THAT(route(), HasSubstr("the way at 'beam' is 0.5 m wide"));
  level = Level().floor({-8, -3}, {-1, 3}).floor({1, -3}, {8, 3}, 3).object("bank").ramp({-1, -3, 0}, {1, 3, 3});
  EXPECT_THAT(route({4, 0, 3}), HasSubstr("'bank' slopes at 56.3 degrees, and the agent walks on 45. [--slope 57]"));

  level = Level().floor({-8, -3}, {8, 3}).object("fence").box({-0.02, -9, 0}, {0.02, 9, 1.5});
  EXPECT_THAT(route(), AllOf(HasSubstr("'fence' rises 1.5 m"), HasSubstr("[--vault-height 1.5]")));
}

TEST_F(Explanations, FindWhatStandsInADoorwayAndOneThatIsBothLowAndNarrow) {
  addTwoRooms(level, 1.2).object("crate").box({-0.5, -0.5, 0}, {0.5, 0.5, 9});
  EXPECT_THAT(route(), AllOf(StartsWith("no\nblocked"), HasSubstr("[--exclude 'crate']")));
  level = Level();
  addTwoRooms(level, 0.7).object("lintel").box({-0.1, -0.4, 1.7}, {0.1, 0.4, 9});
  EXPECT_THAT(route(), HasSubstr("[--height 1.69 --radius 0.34]"));
}

TEST_F(Explanations, BlameTheRisersOfAFlightAndNotItsHeight) {
  settings.links = false;
  level.floor({-8, -3}, {8, 3})
      .object("flight")
      .stairs({0, -1, 0}, 2, 6, 0.45, 0.6)
      .object("landing")
      .box({3.6, -3, 0}, {8, 3, 2.7});
  EXPECT_THAT(route({6, 0, 2.7}), AllOf(HasSubstr("'flight' rises 0.45 m"), HasSubstr("[--step 0.45]")));
}

TEST_F(Explanations, NameDeepWaterAndPassOnTheErrorOfABake) {
  level.floor({-8, -3}, {8, 3}).object("pool", Tag::kWater).box({-2, -4, -1}, {2, 4, 2});
  EXPECT_THAT(place({}), StartsWith("no\nwater"));
  settings.methods = {"waypoints"};
  EXPECT_THROW(static_cast<void>(route()), InputError);
}

TEST_F(Explanations, NameAnAbilityThatIsOffAndADoorThatIsOneWay) {
  addTwoRooms(level, 1.2).object("gate", Tag::kDoor, {{"one-way", "-x"}}).box({-0.05, -0.6, 0}, {0.05, 0.6, 9});
  EXPECT_THAT(route(), HasSubstr("'gate' is not passed in this direction"));
  level = Level();
  addGap(level, 2);
  settings.agent.jumps = false;
  EXPECT_THAT(route(), HasSubstr("[--jump]"));
}

}  // namespace
}  // namespace navbake::testing
