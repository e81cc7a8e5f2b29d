#include "plugins/built_in.h"

#include <algorithm>
#include <tuple>

#include "plugins/generators/grid/fill_gaps.h"

namespace navbake {
namespace {

/// A square's numbers along the level file's two level axes, in the order X, Y, Z.
std::pair<std::int32_t, std::int32_t> inFileAxes(Square square, UpAxis up) {
  const Frame turn{up, 1};
  const Vec3 upward = turn.toFile({0, 0, 1});
  const Vec3 p = turn.toFile({1.0 * square.x, 1.0 * square.y, 0});
  return {static_cast<std::int32_t>(upward.x != 0 ? p.y : p.x), static_cast<std::int32_t>(upward.z != 0 ? p.y : p.z)};
}

/// The nodes of a square get their layers from the bottom up, those on its lattice point first.
void numberCells(std::vector<Node>& nodes, const GridLattice& lattice, UpAxis up) {
  std::vector<std::tuple<Square, bool, double, NodeId>> order;
  order.reserve(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    order.emplace_back(lattice.squareOf(plan(nodes[id].position)), id >= lattice.regularCount(), nodes[id].position.z,
                       id);
  }
  std::ranges::sort(order);
  std::uint32_t layer = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto& [square, nudged, height, id] = order[i];
    layer = i > 0 && std::get<0>(order[i - 1]) == square ? layer + 1 : 0;
    const auto [column, row] = inFileAxes(square, up);
    nodes[id].cell = GridCell{column, row, layer, nudged};
  }
}

class GridGenerator : public Generator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"grid",
            "A dense lattice on every floor, with extra nodes where a passage falls between its points",
            {{"spacing", 1, 0.001, 1000, "Distance between lattice points, in metres"},
             {.name = "neighbours",
              .standard = 8,
              .help = "Whether nodes are joined along the axes only, or diagonally too",
              .choices = {4, 8}},
             maxNodesSetting()}};
  }

  [[nodiscard]] bool wantsDoorsShut() const override { return true; }

  [[nodiscard]] Candidates generate(const Context& context) const override {
    const double spacing = context.settings.at("spacing");
    requireFewEnoughNodes(context, "grid", spacing * spacing);
    GridLattice lattice(context.surface, spacing, context.settings.at("neighbours") == 8);
    fillGaps(lattice, context.surface);
    Candidates result = lattice.network().nodesAndWalks();
    numberCells(result.nodes, lattice, context.frame.up);
    return result;
  }
};

}  // namespace

std::unique_ptr<const Generator> makeGridGenerator() { return std::make_unique<GridGenerator>(); }

}  // namespace navbake
