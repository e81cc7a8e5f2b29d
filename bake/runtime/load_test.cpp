#include "bake/runtime/load.h"

#include "bake/runtime/runtime_fixture.h"
#include "bake/testing/files.h"

namespace navbake::testing {
namespace {

std::string failureOfEdited(const std::string& from, const std::string& to) {
  std::string text = R"(<navigation><graph version="1" method="polygon" sector="hall" up="z">
    <node id="0"><position x="1" y="1" z="0"/><edge to="1" length="2" cost="2"/>
      <polygon><v x="0" y="0" z="0"/><v x="2" y="0" z="0"/><v x="2" y="2" z="0"/><v x="0" y="2" z="0"/></polygon></node>
    <node id="1"><position x="3" y="1" z="0"/></node></graph></navigation>)";
  return loadGraphFromMemory(text.replace(text.find(from), from.size(), to), {}, "g.xml").error();
}

TEST(Loading, DamageIsAnErrorValueThatNamesThePlace) {
  EXPECT_EQ(failureOfEdited("hall", "yard"), "");
  EXPECT_THAT(failureOfEdited("to=\"1\"", "to=\"7\""), HasSubstr("g.xml:2: <edge> has to='7'"));
  EXPECT_THAT(failureOfEdited("id=\"1\"", "id=\"0\""), HasSubstr("g.xml:4: node id 0 is used twice"));
  EXPECT_THAT(failureOfEdited("x=\"3\"", "x=\"NaN\""), HasSubstr("g.xml:4: <position> has x='NaN'"));
  EXPECT_THAT(failureOfEdited("cost=\"2\"", "cost=\"-2\""), HasSubstr("g.xml:2: <edge> has cost='-2'"));
  EXPECT_EQ(failureOfEdited("to=\"1\"", "to=\"-1\" sector=\"cellar\" node=\"0\""),
            "g.xml: sector 'hall': node 0: an edge leads to node 0 of 'cellar', which is not there");
  EXPECT_EQ(failureOfEdited("x=\"2\" y=\"2\"", "x=\"0.5\" y=\"0.5\""),
            "g.xml: sector 'hall': node 0: its polygon: it is not convex at 0.5,0.5,0");
  EXPECT_THAT(loadGraph("missing.xml").error(), HasSubstr("missing.xml: no such file"));
  EXPECT_THAT(loadGraphFromMemory("").error(), HasSubstr("memory"));
}

TEST(Loading, AGraphMadeInCodeIsCheckedToo) {
  std::vector<Graph> sectors(1);
  sectors[0].nodes.resize(1);
  sectors[0].nodes[0].edges.push_back({.cost = std::nan("")});
  EXPECT_THAT(NavGraph::of(sectors).error(),
              HasSubstr("node 0: the edge to node 0: its cost is negative or not finite"));
  sectors.push_back(sectors[0]);
  EXPECT_THAT(NavGraph::of(sectors).error(), HasSubstr("is there twice"));
  EXPECT_FALSE(NavGraph::of(std::span<const Graph>()));
  const auto empty = NavGraph::of(Graph{});
  ASSERT_TRUE(empty);
  EXPECT_EQ(Planner(*empty).find({}), PathStatus::kStartOffGraph);
}

TEST(Loading, EveryMethodOfAnOldFileCanBeChosenAndSearched) {
  const std::string file = sourceFile("testdata/versions/graph-1.nav.xml");
  for (const char* method : {"polygon", "voronoi", "visibility", "grid", "waypoints"}) {
    const auto graph = loadGraph(file, {.method = method});
    ASSERT_TRUE(graph) << graph.error();
    EXPECT_EQ(graph->method(), method);
    const auto end = [&](NodeId node) { return PathEnd{graph->locationOf(node).value_or(Location{}).position, {}}; };
    EXPECT_EQ(Planner(*graph).find({end(0), end(static_cast<NodeId>(graph->nodeCount() - 1))}), PathStatus::kFound);
  }
  EXPECT_THAT(loadGraph(file, {.agent = "ogre"}).error(), HasSubstr("it has 'polygon' for 'default'"));
}

}  // namespace
}  // namespace navbake::testing
