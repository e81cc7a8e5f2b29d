#include "formats/graph/pack.h"
#include "formats/graph/pack_header.h"

#include "bake/runtime/load.h"
#include "bake/runtime/runtime_fixture.h"
#include "bake/testing/files.h"
#include "formats/graph/read_graph.h"
#include "formats/graph/write_graph.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Packs);

/// With the rounding of a file.
std::vector<Graph> asWritten(const Graph& graph) {
  std::string text;
  writeGraphDocument({&graph, 1}, [&](std::string_view part) { text += part; });
  return parseGraphs(text, "graph.xml");
}

std::string samplePack() { return contentsOf(sourceFile("testdata/versions/pack-1.navpack")); }

TEST_P(Packs, LoseNothing) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Graph exact = bake(clutteredYard(seed), {{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}}).graph;
    std::vector<Graph> graphs = asWritten(inFrame(exact, {UpAxis(seed), seed == 2 ? 32.0 : 1.0}));
    graphs.push_back(exact);
    for (Node& node : graphs.emplace_back(graphs[0]).nodes) std::ranges::reverse(node.edges);
    EXPECT_TRUE(parseGraphs(packGraphs(graphs), "pack") == graphs) << "seed " << seed;
  }
}

TEST(Pack, AGridNodeTakesAtMost24Bytes) {
  BakeSettings settings;
  settings.methods = {"grid"};
  std::vector<Graph> graphs = asWritten(Navigation(twoOpenings(), settings, builtInPlugins()).graph);
  EXPECT_LE(packGraphs(graphs).size(), 24 * graphs[0].nodes.size()) << "with the header, boundary and surface";
}

TEST(Pack, Version1StillOpensWhole) {
  std::vector<Graph> graphs = readGraphs(sourceFile("testdata/versions/graph-1-surface.nav.xml"));
  EXPECT_FALSE(graphs.back().surface.empty());
  EXPECT_TRUE(parseGraphs(samplePack(), "pack") == graphs);
  graphs = readGraphs(sourceFile("testdata/versions/graph-1-links.nav.xml"));
  EXPECT_TRUE(parseGraphs(packGraphs(graphs), "pack") == graphs);
}

TEST(Pack, DamageIsRefused) {
  const std::string bytes = samplePack();
  const auto failureOf = [](const std::string& damaged) { return loadGraphFromMemory(damaged, {}, "p").error(); };
  for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 64) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ 4);
    EXPECT_THAT(failureOf(flipped), ::testing::StartsWith("p:")) << at;
    EXPECT_THAT(failureOf(bytes.substr(0, at)), ::testing::StartsWith("p:")) << at;
  }
  EXPECT_THAT(failureOf(std::string(bytes).replace(8, 1, "\3")), HasSubstr("the pack has version 3"));
  EXPECT_THAT(failureOf(std::string(bytes).erase(4, 1)), HasSubstr("line ends"));
}

TEST(Pack, DamageUnderARightChecksumIsRefusedOrHarmless) {
  const std::string body = samplePack().substr(24);
  SeededRandom random(1);
  int refused = 0;
  for (int i = 0; i < 300; ++i) {
    std::string damaged = body;
    damaged[random.below(body.size())] = static_cast<char>(random.next());
    const auto graph = loadGraphFromMemory(withPackHeader(damaged), {.method = i % 2 == 0 ? "grid" : "polygon"});
    refused += graph ? 0 : 1;
    if (graph) Planner(*graph).find({PathEnd::at(0), PathEnd::at(3), Actor(0.5)});
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace navbake::testing
