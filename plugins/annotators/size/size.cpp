#include "plugins/built_in.h"

#include "bake/collision/corridor.h"
#include "bake/links/link_check.h"
#include "bake/pipeline/each_walk.h"
#include "plugins/annotators/size/clearance.h"

namespace navbake {
namespace {

/// To the millimetre below, less the rounding of positions in the file. Never under what the route was tested for.
double stated(double measured, double tested, double cap) {
  return std::max(tested, measured >= cap ? cap : std::floor(measured * 1000 - 0.1) / 1000);
}

/// The least height from the ground to anything over the agent's width, from `least` up to `cap`.
double headroomAlong(Vec3 from, Vec3 to, double least, double cap, const Context& context) {
  const std::vector<GroundSpan> spans = context.surface.ground().under(std::array{from, to}, context.agent.step);
  Box3 ground = boxAround(from, to);
  std::vector<Interval> stretches;  // of each span, in metres along the leg
  stretches.reserve(spans.size());
  for (const GroundSpan& span : spans) {
    ground.add(span.from);
    ground.add(span.to);
    stretches.push_back({distance(plan(from), plan(span.from)), distance(plan(from), plan(span.to))});
  }
  double headroom = cap;
  const Corridor corridor{
      plan(from), plan(to), 0.98 * context.agent.radius, {ground.lo.z + 0.99 * least, ground.hi.z + cap}};
  forEachPartIn(corridor, context.collision, [&](const Convex3& part) {
    const Box3 box = boxAround(part);
    if (box.lo.z - ground.hi.z >= headroom) return;
    for (auto stretch = std::ranges::lower_bound(stretches, box.lo.x, {}, &Interval::hi);
         stretch != stretches.end() && stretch->lo <= box.hi.x; ++stretch) {
      const GroundSpan& span = spans[static_cast<std::size_t>(stretch - stretches.begin())];
      const auto overGround = [&](Vec3 p) {
        return p.z - mix(span.from.z, span.to.z, (p.x - stretch->lo) / std::max(stretch->size(), 1e-9));
      };
      InlineVector<Vec3, Convex3::kCapacity + 3> over;
      for (const Vec3 corner : part) over.push_back(corner);
      if (clip(over, [&](Vec3 p) { return p.x - stretch->lo; }) &&
          clip(over, [&](Vec3 p) { return stretch->hi - p.x; }) &&
          clip(over, [&](Vec3 p) { return overGround(p) - 0.99 * least; })) {
        for (const Vec3 corner : over) headroom = std::min(headroom, overGround(corner));
      }
    }
  });
  return headroom;
}

class SizeAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"size",
            "Measures the safe size of each node and edge, and the headroom of edges on foot",
            {{"max", 2, 2, 1000, "Largest safe size that is stated, in metres"},
             {"max-headroom", 4, 0, 1000, "Most headroom that is stated, in metres"}}};
  }

  [[nodiscard]] bool runsLast() const override { return true; }

  [[nodiscard]] double reach(const Context& context) const override { return context.settings.at("max"); }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    const AgentProfile& agent = context.agent;
    const double cap = context.settings.at("max");
    const double tallest = context.settings.at("max-headroom");
    const Clearance clearance(context);
    Candidates result;
    result.nodeNotes = parallelMap(graph.nodes.size(), [&](std::size_t i) {
      if (graph.nodes[i].inAir) return NodeNote{static_cast<NodeId>(i), graph.nodes[i].size};
      return NodeNote{static_cast<NodeId>(i),
                      stated(clearance.at(graph.nodes[i].position, cap).clearance, agent.radius, cap)};
    });
    result.edgeNotes = collectOverWalks<EdgeNote>(graph, [&](const Walk& walk, std::vector<EdgeNote>& notes) {
      // A door hides whether its edge is crouched along.
      const bool mayDuck = walk.edge.type == EdgeType::kCrouch || walk.edge.type == EdgeType::kDoor;
      const double least = mayDuck ? context.surface.agent().height : agent.height;
      double headroom = tallest;
      for (std::size_t i = 1; i < walk.route.size() && headroom > least; ++i) {
        headroom = headroomAlong(walk.route[i - 1], walk.route[i], least, headroom, context);
      }
      walk.addBothWays({.size = stated(clearance.along(walk.route, cap).clearance, agent.radius, cap),
                        .headroom = stated(headroom + 2e-4, least, tallest)},
                       notes);
    });
    const auto sizeLink = [&](NodeId from, std::size_t index, const Edge& edge, std::vector<EdgeNote>& notes) {
      if (isOnFoot(edge.type) || edge.leavesSector() || edge.size || !carriesAgent(edge.type)) return;
      const double ends = std::min(result.nodeNotes[from].size.value_or(0), result.nodeNotes[edge.to].size.value_or(0));
      const Link link{edge.type, routeOf(graph, graph.nodes[from], edge), edge.action ? *edge.action : Action{}};
      const double size = stated(sizeOfLink(link, ends, context.arena()), agent.radius, ends);
      notes.push_back({.from = from, .index = index, .size = size});
    };
    append(result.edgeNotes, collectOverEdges<EdgeNote>(graph, sizeLink));
    return result;
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeSizeAnnotator() { return std::make_unique<SizeAnnotator>(); }

}  // namespace navbake
