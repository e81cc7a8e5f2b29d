#include <gmock/gmock.h>

#include "bake/model/compact_graph.h"
#include "bake/testing/files.h"
#include "formats/graph/read_graph.h"
#include "formats/graph/write_graph.h"

namespace navbake::testing {
namespace {

using ::testing::HasSubstr;

std::string textOf(const std::vector<Graph>& graphs) {
  std::string text;
  writeGraphDocument(graphs, [&](std::string_view part) { text += part; });
  return text;
}

Graph sample() {
  Graph graph{.sector = "hall \"A\" <&> \xC3\xA9\n",
              .method = "polygon",
              .agent = {.name = "ogre", .radius = 0.7},
              .frame = {UpAxis::kMinusZ, 32},
              .hash = "00ff",
              .settings = {{"ground.min-slope", "10"}}};
  graph.nodes = {{.position = {0.125, -2, 3}, .polygon = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0.5}}}, {.position = {4, 5, 6}}};
  graph.nodes[0].edges = {{.to = 1, .type = EdgeType::kStairs, .vias = {{1, 1, 1}}, .length = 7.5, .cost = 9},
                          {.to = 7, .sector = "yard", .length = 1, .cost = 1}};
  graph.nodes[1].domain = graph.nodes[0].polygon;
  graph.nodes[1].cell = GridCell{-4, 5, 2, true};
  graph.nodes[1].name = "</node>";
  graph.nodes[1].action = "a\"b&c";
  graph.nodes[1].properties = {{"<key>", "two\nlines"}};
  graph.boundary = {{{0, 0, 0}, {1, 2, 3}, BorderKind::kLedge}};
  return graph;
}

std::string failureWith(const std::string& from, const std::string& to) {
  std::string text = textOf({sample()});
  text.replace(text.find(from), from.size(), to);
  return errorOf([&] { parseGraphs(text, "g.xml"); });
}

TEST(GraphXml, RunsThatAreWrittenInAnyOrderGiveTheSameText) {
  std::vector<Graph> graphs{sample()};
  for (int i = 0; i < 20000; ++i) {
    graphs[0].nodes.push_back({.position = {1.0 * i, 0, 0}});
    graphs[0].boundary.push_back({{}, {1.0 * i, 1, 0}});
  }
  graphs[0].cover.resize(1500);
  const auto backward = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
  };
  std::string text;
  writeGraphDocument(std::array{CompactGraph(inFrame(graphs[0], kWorkingFrame))}, graphs[0].frame, {.spread = backward},
                     [&](std::string_view part) { text += part; });
  EXPECT_TRUE(text == textOf(graphs));
}

TEST(CompactGraph, KeepsAllOfAGraph) {
  const Graph graph = inFrame(sample(), kWorkingFrame);
  EXPECT_TRUE(CompactGraph(graph).whole() == graph);
}

TEST(GraphXml, ReadsBackWhatWasWritten) {
  const std::vector<Graph> graphs{sample(), {.sector = "bare", .method = "grid"}};
  EXPECT_TRUE(parseGraphs(textOf(graphs), "g.xml") == graphs);
  EXPECT_TRUE(parseGraphs(asUtf16(textOf(graphs)), "g.xml") == graphs);
}

TEST(GraphXml, AnyBytesInANameStayText) {
  EXPECT_EQ(escapeXml("</a>\x01\xE9\xF0\x9F\x98\x80"), "&lt;/a&gt;&#65533;&#233;&#128512;");
}

TEST(GraphXml, PassesOverWhatItDoesNotKnow) {
  const auto graphs = parseGraphs(
      R"(<map><graph name="quests"/><area><graph version="1" method="m" new="1"><later/>
      <node id="0" size="1.2"><position x="1" y="2" z="3"/><mood/></node></graph></area></map>)",
      "map.xml");
  ASSERT_EQ(graphs.size(), 1);
  EXPECT_EQ(graphs[0].nodes.at(0).position, (Vec3{1, 2, 3}));
}

TEST(GraphXml, ALongSectionIsReadWholeAndItsLinesAreCounted) {
  Graph graph = sample();
  for (NodeId i = 0; i < 3000; ++i) graph.nodes.push_back({.position = {1.0 * i, 0, 0}, .edges = {{.to = 3001 - i}}});
  std::string text = textOf({graph, graph});
  EXPECT_TRUE(parseGraphs(text, "g.xml") == std::vector({graph, graph}));
  const std::size_t at = text.rfind("id=\"2999\"");
  const std::string line = std::to_string(1 + std::ranges::count(text.substr(0, at), '\n'));
  text.replace(at, 9, "id=\"1\"");
  EXPECT_THAT(errorOf([&] { parseGraphs(text, "g.xml"); }), HasSubstr("g.xml:" + line + ": node id 1 is used twice"));
}

TEST(GraphXml, DamageIsNamedWithItsLine) {
  EXPECT_THAT(failureWith("version=\"1\"", "version=\"2\""), HasSubstr("g.xml:3: the graph has version 2"));
  EXPECT_THAT(failureWith("x=\"0.125\"", "x=\"nan\""), HasSubstr("g.xml:7: <position> has x='nan'"));
  EXPECT_THAT(failureWith("to=\"1\"", "to=\"2\""), HasSubstr("g.xml:9: <edge> has to='2'"));
  EXPECT_THAT(failureWith("id=\"1\"", "id=\"0\""), HasSubstr("node id 0 is used twice"));
  EXPECT_THAT(failureWith("cost=\"9\"", "cost=\"-9\""), HasSubstr("not zero or more"));
  EXPECT_THAT(failureWith("stairs", "swing"), HasSubstr("not a type of edge"));
  EXPECT_THAT(errorOf([] { parseGraphs("<map/>", "map.xml"); }), HasSubstr("map.xml: holds no graph section"));
}

TEST(GraphXml, EveryTruncationIsAnError) {
  const std::string text = textOf({sample()});
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THAT(errorOf([&] { parseGraphs(text.substr(0, size), "g.xml"); }), HasSubstr("g.xml")) << size;
  }
}

Graph sampleWithLinks() {
  Graph graph = sample();
  graph.agent.wadeDepth = 0.75;
  graph.agent.jumps = false;
  graph.agent.swims = true;
  graph.nodes[1].size = 1.25;
  graph.nodes[1].area = "<mud>";
  graph.nodes[1].multiplier = 0.5;
  const Obstacle door{"a\"b&c", true, true, Vec3{0, 2, 0}, {{"key", "</edge>"}}, true};
  graph.nodes[1].edges = {
      {.type = EdgeType::kJump,
       .size = 0.5,
       .action = Action{.kind = "pad", .launch = Launch{{1, 2, 3}, 0.625}, .properties = {{"a", "b"}}}},
      {.type = EdgeType::kVault, .action = Action{.kind = "over", .height = 1, .depth = 0}},
      {.type = EdgeType::kDrop, .action = Action{.margin = 0.125, .slide = Vec3{0.5, 2, 0}}},
      {.type = EdgeType::kDoor,
       .headroom = 2,
       .action = Action{.object = door.object, .obstacles = {door, {.object = "other"}}}}};
  return graph;
}

TEST(GraphXml, ReadsBackActionsSizesAndAbilities) {
  const std::string text = textOf({sampleWithLinks()});
  EXPECT_TRUE(parseGraphs(text, "g.xml").at(0) == sampleWithLinks());
  for (const std::string damage : {"time=\"-0.625\"", "state=\"ajar\"", "size=\"nan\"", "swim=\"yes\""}) {
    const std::string name = damage.substr(0, damage.find('"') + 1);
    const std::size_t at = text.find(" " + name) + 1;
    const std::string damaged = std::string(text).replace(at, text.find('"', at + name.size()) + 1 - at, damage);
    EXPECT_THAT(errorOf([&] { parseGraphs(damaged, "g.xml"); }), HasSubstr(name.substr(0, name.size() - 1)));
  }
}

TEST(GraphXml, Version1WithLinksStillOpensWhole) {
  const std::string text = contentsOf(sourceFile("testdata/versions/graph-1-links.nav.xml"));
  EXPECT_EQ(textOf(parseGraphs(text, "graph-1-links.nav.xml")), text);
}

TEST(GraphXml, Version1StillOpensWhole) {
  const std::string text = contentsOf(sourceFile("testdata/versions/graph-1.nav.xml"));
  const std::vector<Graph> graphs = parseGraphs(text, "graph-1.nav.xml");
  EXPECT_EQ(graphs.size(), 5);
  EXPECT_EQ(textOf(graphs), text);
}

}  // namespace
}  // namespace navbake::testing
