// A plugin library: the method "gateways" puts a node in the middle of each passage between two cells.
#include "bake/pipeline/network.h"
#include "bake/pipeline/plugin_library.h"

namespace {

class Gateways : public navbake::Generator {
 public:
  [[nodiscard]] navbake::PluginInfo info() const override {
    return {"gateways", "A node in each passage", {{"min-width", 0, 0, 100, "Narrowest passage to use, in metres"}}};
  }

  [[nodiscard]] navbake::Candidates generate(const navbake::Context& context) const override {
    const std::vector<navbake::Cell>& cells = context.surface.cells();
    navbake::Network network(context.surface);
    std::vector<std::vector<navbake::NodeId>> nodesOf(cells.size());
    for (navbake::CellId cell = 0; cell < cells.size(); ++cell) {
      for (const auto& [beyond, right, left] : cells[cell].passages) {
        if (beyond < cell || distance(right, left) < context.settings.at("min-width")) continue;
        const navbake::NodeId node = network.add(context.surface.spotIn(cell, mix(right, left, 0.5)));
        for (const navbake::CellId side : {cell, beyond}) {
          // A cell is convex, so any two points of it have a straight walk between them.
          for (const navbake::NodeId other : nodesOf[side]) network.link(node, other);
          nodesOf[side].push_back(node);
        }
      }
    }
    return network.candidates();
  }
};

}  // namespace

NAVBAKE_PLUGIN_LIBRARY(registry) { registry.add(std::make_unique<Gateways>()); }
