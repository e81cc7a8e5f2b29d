#include "bake/runtime/search/joins.h"

#include "bake/runtime/runtime_fixture.h"

namespace navbake::testing {
namespace {

using Joins = AutomaticMethod;
INSTANTIATE_TEST_SUITE_P(Each, Joins, ::testing::Values("visibility"), EveryMethod::nameOf);

TEST_P(Joins, AViewDoesNotGoRoundACornerThatRoundingHasDented) {
  Graph graph = bake(Level().floor({-1, -5}, {21, 5})).graph;
  graph.frame = {.up = UpAxis::kZ};
  graph.nodes = {{.position = {5, 2, 0}}, {.position = {9.9, 0.0007, 0}}};
  // The first has a dent of 1.5 mm, which the second fills. A line along it leaves the first and comes back.
  graph.surface = {{.corners = {{0, 0, 0}, {10, 0.0015, 0}, {20, 0, 0}, {20, 4, 0}, {0, 4, 0}}, .joins = {1}},
                   {.corners = {{0, 0, 0}, {0, -4, 0}, {20, -4, 0}, {20, 0, 0}, {10, 0.0015, 0}}, .joins = {0}}};
  const NavGraph loaded = Played::load(graph);
  std::vector<std::byte> room(1024);  // each round would list the second node again
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size(), std::pmr::null_memory_resource());
  const runtime::QueryFilter filter(loaded.store(), {}, &memory);
  std::vector<runtime::Join> joins;
  ASSERT_NO_THROW(findJoins(filter, {{{1, 0.00075, 0}, 0}}, joins));
  EXPECT_EQ(joins.size(), 2U);
}

}  // namespace
}  // namespace navbake::testing
