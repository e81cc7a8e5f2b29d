#include "bake/cli/config/config_file.h"

#include <gmock/gmock.h>

#include "bake/testing/files.h"
#include "plugins/built_in.h"

namespace navbake::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Options fromFile(const std::string& path) {
  Options options;
  readConfig(path, allOptions(builtInPlugins().infos()), options);
  return options;
}

Options fromText(const std::string& text) { return fromFile(Scratch().write("bake.toml", text)); }

std::string failureOf(const std::string& text) {
  return errorOf([&] { fromText(text); });
}

TEST(Config, Version1LinksStillMeanTheSame) {
  const Options options = fromFile(sourceFile("testdata/versions/config-1-links.toml"));
  const BakeSettings& bake = options.bake;
  EXPECT_THAT((std::array{bake.thinning.saving, bake.thinning.ratio, bake.linkSpacing}), ElementsAre(4, 2, 0.5));
  EXPECT_THAT(options.agentNames, ElementsAre("diver"));
  EXPECT_THAT(bake.agents, ElementsAre(AgentProfile{.name = "diver",
                                                    .vaultDepth = 1,
                                                    .crouchHeight = 1.1,
                                                    .wadeDepth = 1,
                                                    .usesRopes = false,
                                                    .crouches = true,
                                                    .swims = true}));
  EXPECT_EQ(bake.pluginSettings.at("cost.jump"), 7);

  const AreaRule& mud = bake.areas.at(0);
  EXPECT_THAT((std::array{mud.name, mud.materials.at(0), mud.objects.at(0), mud.volumes.at(0)}),
              ElementsAre("mud", "mud*", "bog", "swamp_*"));
  EXPECT_EQ(mud.box.value_or(Box3{}).lo, (Vec3{1, 2, 3}));
  EXPECT_EQ(mud.cost, 3);
  EXPECT_EQ(options.import.tags.at(Tag::kArea).names.back(), "swamp_*");
  EXPECT_TRUE(bake.areas.at(1).exclude && !bake.areas[1].links);

  const DeclaredLink& pad = bake.edits.links.at(0);
  EXPECT_TRUE(pad.type == EdgeType::kJump && pad.kind == "pad" && pad.name == "thrower" && !pad.bothWays);
  EXPECT_TRUE(pad.from == Place(Vec3{1, 0, 2}) && pad.to == Place("roof") && pad.apex == 6 && pad.cost == 2);
  EXPECT_EQ(pad.properties, (Properties{{"sound", "boing"}}));
  EXPECT_THAT(pad.agents, ElementsAre("diver"));
  const EdgeEdit& edit = bake.edits.edges.at(0);
  EXPECT_TRUE(edit.type == EdgeType::kJump && edit.from == Place(Vec3{1, 2, 3}) && edit.to == Place("marker"));
  EXPECT_TRUE(edit.within == 0.5 && edit.bothWays && edit.multiplier == 4 && !edit.remove);
  EXPECT_TRUE(bake.edits.edges.at(1).remove);
  EXPECT_EQ(options.import.properties.at(0).properties,
            (Properties{{"move", "0,3,0"}, {"one-way", "-z"}, {"open", "true"}}));
}

TEST(Config, ABadRuleNamesItsKey) {
  EXPECT_THAT(failureOf("[tags.door]\nnames = ['ok', 'gate[0-9']"),
              HasSubstr(":2: tags.door.names: 'gate[0-9' is not a pattern"));
  EXPECT_THAT(failureOf("[[area]]\ncost = 2\nmaterials = '@(mud|bog'"),
              HasSubstr(":3: area.materials: '@(mud|bog' is not a pattern"));
  EXPECT_THAT(failureOf("[[area]]\ncost = 2"), HasSubstr("area: must say where it is"));
  EXPECT_THAT(failureOf("[[area]]\nobjects = 'a'\ncost = 0"), HasSubstr("area.cost: must be from 0.001"));
  EXPECT_THAT(failureOf("[[area]]\nobjects = 'a'\ncost = 2\nexclude = true"), HasSubstr("area.cost: contradicts"));
  EXPECT_THAT(failureOf("[area]\ncost = 2"), HasSubstr("[[area]]"));
  EXPECT_THAT(failureOf("[[links]]\ntype = 'jump'"), HasSubstr("[[link]]"));
  EXPECT_THAT(failureOf("[[link]]\ntype = 'teleprot'"), HasSubstr("did you mean 'teleport'"));
  EXPECT_THAT(failureOf("[[link]]\ntype = 'jump'\nfrom = 'a'"), HasSubstr("link: needs a to"));
  EXPECT_THAT(failureOf("[[edit]]\ntype = 'jump'\nremove = true\ncost = 1"), HasSubstr("exactly one of"));
  EXPECT_THAT(failureOf("[[edit]]\ntype = 'jump'\nremove = true\nagents = 'imp'"),
              HasSubstr("edit.agents: no agent is named 'imp'"));
  EXPECT_THAT(failureOf("[agents.imp]\nraduis = 1"), HasSubstr("did you mean 'agents.imp.radius'"));
  EXPECT_THAT(failureOf("[agents.imp]\nradius = -1"), HasSubstr(":2: agents.imp.radius: must be from"));
}

TEST(Config, Version1StillMeansTheSame) {
  const Options options = fromFile(sourceFile("testdata/versions/config-1.toml"));
  EXPECT_EQ(options.output, sourceFile("testdata/versions/out/level.nav.xml"));
  EXPECT_EQ(options.into, sourceFile("testdata/versions/map.xml"));
  EXPECT_THAT(options.bake.starts, ElementsAre(Vec3{1, 2.5, 3}, Vec3{4, 5, 6}));
  EXPECT_FALSE(options.bake.links);
  EXPECT_EQ(options.threads, 3);
  EXPECT_EQ(options.import.up, UpAxis::kZ);
  EXPECT_EQ(options.import.unitsPerMetre, 100);
  EXPECT_EQ(options.bake.agent, (AgentProfile{"default", 0.5, 2, 0.3, 50, 1.5, 6, 20, 4, 1}));
  EXPECT_EQ(options.bake.pluginSettings.at("ground.max-tread"), 0.8);
  EXPECT_EQ(options.bake.pluginSettings.at("voronoi.use-waypoints"), 0);
  EXPECT_THAT(options.plugins, ElementsAre(sourceFile("testdata/versions/libgateways.so")));
  ASSERT_EQ(options.bake.markers.size(), 2);
  EXPECT_EQ(options.bake.markers[0].position, (Vec3{7, 8, 9}));
  EXPECT_EQ(options.bake.markers[1].name, "gate");
  EXPECT_EQ(options.bake.markers[1].properties, (Properties{{"action", "salute"},
                                                            {"guard", "true"},
                                                            {"link", "yard,well"},
                                                            {"max-distance", "8"},
                                                            {"no-link", "tower"},
                                                            {"team", "red"},
                                                            {"wait", "2.5"}}));
  EXPECT_THAT(options.import.tags.at(Tag::kDoor).names, ElementsAre("gate_*"));
  EXPECT_EQ(options.import.tags.at(Tag::kRope).names, defaultTagRules().at(Tag::kRope).names);
}

TEST(Config, TakesShortFormsAndWindowsEncodings) {
  const std::string text = "method = 'polygon'\r\nstart = [1, 2, 3]\r\nno-links = true\r\nagent = { radius = 1 }\r\n";
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, asUtf16(text)}) {
    const Options options = fromText(bytes);
    EXPECT_THAT(options.bake.starts, ElementsAre(Vec3{1, 2, 3}));
    EXPECT_FALSE(options.bake.links);
    EXPECT_EQ(options.bake.agent.radius, 1);
  }
}

TEST(Config, AMisspeltKeyGetsASuggestion) {
  EXPECT_THAT(failureOf("[agent]\nraduis = 1"),
              HasSubstr("bake.toml:2: unknown key 'agent.raduis'; did you mean 'agent.radius'?"));
  EXPECT_THAT(failureOf("radius = 1"), HasSubstr("did you mean 'agent.radius'?"));
  EXPECT_THAT(failureOf("[agent]\nthreads = 1"), HasSubstr("did you mean 'threads'?"));
  EXPECT_THAT(failureOf("units_per_meter = 1"), HasSubstr("did you mean 'units-per-metre'?"));
  EXPECT_THAT(failureOf("[[waypoint]]\npostion = [1, 2, 3]"), HasSubstr("did you mean 'waypoint.position'?"));
  EXPECT_THAT(failureOf("[[waypoints]]"), HasSubstr("[[waypoint]]"));
  EXPECT_THAT(failureOf("[agnet]"), HasSubstr("did you mean 'agent'?"));
  EXPECT_THAT(failureOf("[tags.dor]"), HasSubstr("did you mean 'tags.door'?"));
  EXPECT_THAT(failureOf("[tags.door]\nname = 'x'"), HasSubstr("did you mean 'tags.door.names'?"));
}

TEST(Config, ABadValueIsNamed) {
  EXPECT_THAT(failureOf("\n[agent]\nradius = -1"),
              HasSubstr("bake.toml:3: agent.radius: must be from 0.001 to 100, not -1"));
  EXPECT_THAT(failureOf("agent.radius = nan"), HasSubstr("finite number"));
  EXPECT_THAT(failureOf("agent = 3"), HasSubstr("must be a table"));
  EXPECT_THAT(failureOf("threads = 1.5"), HasSubstr("whole number"));
  EXPECT_THAT(failureOf("start = [[1, 2]]"), HasSubstr("three numbers"));
  EXPECT_THAT(failureOf("up = \n"), HasSubstr("bake.toml:1: not valid TOML"));
  std::string deep = "a";
  for (int i = 0; i < 100000; ++i) deep += ".a";
  EXPECT_THAT(failureOf(deep + " = 1"), HasSubstr("nested more than"));
}

}  // namespace
}  // namespace navbake::testing
