#include "plugins/built_in.h"

#include "bake/pipeline/each_walk.h"
#include "bake/pipeline/route_check.h"

namespace navbake {
namespace {

class CrouchAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"crouch", "Labels the edges that the agent must duck along", {}};
  }

  [[nodiscard]] double reach(const Context& /*context*/) const override { return 0; }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    if (!context.agent.crouches) return {};
    return {.labels = collectOverWalks<EdgeLabel>(graph, [&](const Walk& walk, std::vector<EdgeLabel>& labels) {
              if (walk.edge.type != EdgeType::kDoor &&
                  !fitsUpright(walk.route, context.agent, context.surface, context.collision)) {
                walk.addBothWays({.type = EdgeType::kCrouch}, labels);
              }
            })};
  }
};

class WadeAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override { return {"wade", "Labels the edges that lead through water", {}}; }

  [[nodiscard]] double reach(const Context& /*context*/) const override { return 0; }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    if (context.zones.empty()) return {};
    return {.labels = collectOverWalks<EdgeLabel>(graph, [&](const Walk& walk, std::vector<EdgeLabel>& labels) {
              if (!isPlain(walk.edge.type)) return;
              double wet = 0;
              context.zones.forEachStretch(walk.route, context.surface, [&](const Zone& zone, double size) {
                wet += zone.water == Water::kDry ? 0 : size;
              });
              // A dry cell may reach a little into the water.
              if (wet > std::min(4 * kThinnestSplit, walk.edge.length / 2)) {
                walk.addBothWays({.type = EdgeType::kWade}, labels);
              }
            })};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeCrouchAnnotator() { return std::make_unique<CrouchAnnotator>(); }
std::unique_ptr<const Annotator> makeWadeAnnotator() { return std::make_unique<WadeAnnotator>(); }

}  // namespace navbake
