#include "bake/cli/command_line_fixture.h"
#include "formats/file/json.h"
#include "formats/scene/import_scene.h"

namespace navbake::testing {
namespace {

class ViewCommands : public CommandLine {
 public:
  /// The JSON in a page of the graph.
  Json pageData(const std::string& level) {
    const std::string page = scratch.path("page.html");
    EXPECT_EQ(run({"view", graph, "--level", level, "-o", page}), 0) << err;
    const std::string text = contentsOf(page);
    const std::size_t first = text.find('>', text.find("id=\"navbake-data\"")) + 1;
    return Json::parse(text.substr(first, text.find("</script>", first) - first));
  }
};

TEST_F(ViewCommands, NamesStayTextInEveryPicture) {
  const std::string name = "</script><!--a\"b&c";
  const std::string level = scratch.write("odd.obj", "o " + name + "\n" + contentsOf(floor));
  ASSERT_EQ(run({level, "-o", graph, "--sectors", "nodes"}), 0) << err;
  const Json data = pageData(level);
  EXPECT_EQ(data["level"][0]["objects"][0]["name"], name);
  EXPECT_EQ(data["graphs"][0]["sector"], name);
  ASSERT_EQ(run({"view", graph, "-o", scratch.path("plan.svg")}), 0);
  EXPECT_TRUE(passesXmllint(scratch.path("plan.svg")));
}

TEST_F(ViewCommands, APageHasArcsAndTheLinksThatWereRejected) {
  // Two platforms 2 m apart, with a beam over the gap that no jump clears.
  const std::string platforms =
      "v -6 0 -3\nv -6 0 3\nv -1 0 3\nv -1 0 -3\nf 1 2 3 4\nv 1 0 -3\nv 1 0 3\nv 6 0 3\nv 6 0 -3\nf 5 6 7 8\n";
  std::string level = scratch.write("gap.obj", platforms);
  ASSERT_EQ(run({level, "-o", graph}), 0);
  const Json edges = pageData(level)["graphs"][0]["edges"];
  const auto jump = std::ranges::find_if(edges, [](const Json& edge) { return edge["type"] == "jump"; });
  ASSERT_NE(jump, edges.end());
  EXPECT_GT((*jump)["route"].size(), 3 * 20);

  level = scratch.write("gap.obj", platforms + "o beam\nv 0 1.9 -9\nv 0 9 -9\nv 0 9 9\nv 0 1.9 9\nf 9 10 11 12\n");
  pageData(level);
  EXPECT_THAT(err, HasSubstr("is not as it was when the graph was baked"));
  ASSERT_EQ(run({level, "-o", graph}), 0);
  EXPECT_THAT(pageData(level)["rejections"].dump(), AllOf(HasSubstr("the body touches 'beam'"), HasSubstr("\"jump\"")));
  EXPECT_THAT(pageData(level)["rejections"].dump(),
              Not(::testing::AnyOf(HasSubstr("something"), HasSubstr("it is blocked"))));
}

TEST_F(ViewCommands, AnOverlayLiesOnTheLevelAndNeverReplacesOne) {
  ASSERT_EQ(run({floor, "-o", graph, "--units-per-metre", "2"}), 0);
  const std::string overlay = scratch.path("overlay.glb");
  ASSERT_EQ(run({"view", graph, "-o", overlay}), 0) << err;
  const Scene scene = importScene(overlay);
  Box3 bounds;
  for (const Triangle& triangle : scene.sectors[0].triangles) {
    if (scene.sectors[0].objects[triangle.object].name != "ground") continue;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds.add(scene.frame.toFile(corner));
  }
  EXPECT_LT(distance(bounds.lo, {0.4, 0.03, 0.4}) + distance(bounds.hi, {1.6, 0.03, 2.6}), 0.005);
  EXPECT_EQ(run({"view", graph, "-o", overlay}), 0);
  const std::string level = scratch.write("keep.glb", contentsOf(keep));
  EXPECT_THAT(refusal({"view", graph, "-o", level}), HasSubstr("is no overlay"));
}

TEST_F(ViewCommands, EachFloorHasItsOwnPlan) {
  const std::string plan = scratch.path("plan.svg");
  ASSERT_EQ(run({keep, "-o", graph}) + run({"view", graph, "-o", plan}), 0);
  // A step under the upper storey, which is at 3.4 m.
  EXPECT_THAT(contentsOf(plan), AllOf(HasSubstr("floor 1 (under 3)"), HasSubstr("floor 2"), Not(HasSubstr("floor 3"))));
  ASSERT_EQ(run({"view", graph, "-o", plan, "--no-floors"}), 0);
  EXPECT_THAT(contentsOf(plan), Not(HasSubstr("floor 1")));
}

TEST(EdgeTypes, TheTableIsInOrderAndThePageHasItsColours) {
  const std::string palette = contentsOf(sourceFile("bake/tools/viewer/page/src/render/palette.js"));
  for (std::size_t i = 0; i < kEdgeTypeCount; ++i) {
    const EdgeTypeInfo& info = kEdgeTypes.at(i);
    EXPECT_EQ(static_cast<std::size_t>(info.type), i);
    EXPECT_THAT(palette, HasSubstr(std::string(info.name).append(": 0x").append(info.colour.substr(1))));
  }
}

}  // namespace
}  // namespace navbake::testing
