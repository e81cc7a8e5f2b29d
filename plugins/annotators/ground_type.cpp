#include "plugins/built_in.h"

#include "bake/pipeline/each_walk.h"
#include "bake/surface/relief.h"

namespace navbake {
namespace {

class GroundTypeAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"ground",
            "Labels edges walk, stairs or slope by the ground along them",
            {{"min-slope", Relief{}.leastSlope, 0.1, 90, "Least incline that counts as a slope, in degrees"},
             {"min-riser", Relief{}.leastRiser, 0.005, 10, "Least change of level that counts as a stair, in metres"},
             {"max-tread", Relief{}.deepestTread, 0.05, 10,
              "Greatest distance between two risers of one flight, in metres"}}};
  }

  [[nodiscard]] double reach(const Context& context) const override { return context.settings.at("max-tread"); }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    const Relief relief{context.settings.at("min-slope"), context.settings.at("min-riser"),
                        context.settings.at("max-tread")};
    return {.labels = collectOverWalks<EdgeLabel>(graph, [&](const Walk& walk, std::vector<EdgeLabel>& labels) {
              if (walk.edge.type != EdgeType::kWalk) return;
              if (const EdgeType type = relief.typeOf(walk.route, context.surface); type != EdgeType::kWalk) {
                walk.addBothWays({.type = type}, labels);
              }
            })};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeGroundTypeAnnotator() { return std::make_unique<GroundTypeAnnotator>(); }

}  // namespace navbake
