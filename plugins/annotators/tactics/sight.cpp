#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/pipeline/each_walk.h"
#include "plugins/annotators/tactics/tactics.h"

namespace navbake {
namespace {

/// An edge longer than this, in metres, is also looked at in its middle.
constexpr double kLongEdge = 3;

double inHundredths(double share) { return std::round(share * 100) / 100; }

class SightFinder {
 public:
  SightFinder(const Context& context, const Graph& graph) : context_(context), graph_(graph) {}

  /// From a few hundred nodes, so that a refusal is quick.
  [[nodiscard]] double estimatedPairs() const {
    const std::size_t stride = 1 + graph_.nodes.size() / 256;
    double sampled = 0;
    double near = 0;
    for (std::size_t i = 0; i < graph_.nodes.size(); i += stride, ++sampled) {
      forEachInRange(graph_.nodes[i].position, [&](NodeId other) { near += other == i ? 0 : 1; });
    }
    return sampled > 0 ? near / sampled * static_cast<double>(graph_.nodes.size()) / 2 : 0;
  }

  [[nodiscard]] Candidates run() const {
    Candidates result;
    std::vector<double> inRange(graph_.nodes.size());
    result.nodeNotes = parallelMap(graph_.nodes.size(), [&](std::size_t id) {
      std::vector<NodeId> seen;
      forEachInRange(graph_.nodes[id].position, [&](NodeId other) {
        inRange[id] += other == id ? 0 : 1;
        if (other > id && sees(graph_.nodes[id].position, other)) seen.push_back(other);
      });
      std::ranges::sort(seen);
      return NodeNote{.node = static_cast<NodeId>(id), .sees = runsOf(seen)};
    });
    std::vector<double> exposures(graph_.nodes.size());
    for (const NodeNote& note : result.nodeNotes) {
      for (const auto [first, count] : note.sees) {
        exposures[note.node] += count;
        for (double& other : std::span(exposures).subspan(first, count)) ++other;
      }
    }
    for (NodeNote& note : result.nodeNotes) {
      exposures[note.node] /= std::max(inRange[note.node], 1.0);
      note.exposure = inHundredths(exposures[note.node]);
    }
    const auto expose = [&](NodeId from, std::size_t index, const Edge& edge, std::vector<EdgeNote>& notes) {
      if (!carriesAgent(edge.type)) return;
      const double ends = (exposures[from] + exposures[edge.to]) / 2;
      const bool isLong = edge.length > kLongEdge && edge.type != EdgeType::kTeleport;
      const double exposure = isLong ? (ends + exposureAt(middleOf(graph_.nodes[from], edge))) / 2 : ends;
      notes.push_back({.from = from, .index = index, .exposure = inHundredths(exposure)});
    };
    result.edgeNotes = collectOverEdges<EdgeNote>(graph_, expose);
    return result;
  }

 private:
  template <class Visit>
  void forEachInRange(Vec3 point, Visit visit) const {
    tree_.forEach(Box3{point, point}.grown(range_), [&](NodeId other) {
      if (distance(point, graph_.nodes[other].position) <= range_) visit(other);
    });
  }

  [[nodiscard]] bool sees(Vec3 feet, NodeId other) const {
    return !context_.collision.hides(raised(feet, eye_), raised(graph_.nodes[other].position, eye_));
  }

  /// The same for both ways of a route.
  [[nodiscard]] Vec3 middleOf(const Node& from, const Edge& edge) const {
    const std::vector<Vec3> points = travelled(graph_, from, edge);
    return (points[(points.size() - 1) / 2] + points[points.size() / 2]) * 0.5;
  }

  /// Asked of at most 64 of the nodes in range.
  [[nodiscard]] double exposureAt(Vec3 feet) const {
    std::vector<NodeId> near;
    forEachInRange(feet, [&](NodeId other) { near.push_back(other); });
    const std::size_t stride = 1 + near.size() / 64;
    double asked = 0;
    double seeing = 0;
    for (std::size_t i = 0; i < near.size(); i += stride, ++asked) seeing += sees(feet, near[i]) ? 1 : 0;
    return seeing / std::max(asked, 1.0);
  }

  const Context& context_;
  const Graph& graph_;
  double eye_ = context_.agent.eyeHeight();
  double range_ = context_.settings.at("range");
  BoxTree tree_ = BoxTree::of(graph_.nodes, [](const Node& node) { return Box3{node.position, node.position}; });
};

class SightAnnotator : public TacticalAnnotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"sight",
            "Finds which nodes see which, and how exposed each node and edge is",
            {{"on", 0, 0, 1, "Whether to find which nodes see which", Setting::Kind::kSwitch},
             {"range", 30, 0.1, 1e5, "Furthest that a node sees, in metres"},
             {"max-pairs", 5e7, 1, 4e9, "Most pairs of nodes within range of each other in one sector",
              Setting::Kind::kWhole}}};
  }

  [[nodiscard]] bool runsLast() const override { return true; }

  [[nodiscard]] double reach(const Context& context) const override {
    return context.settings.at("on") == 0 ? 0 : kInfinity;
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    if (context.settings.at("on") == 0) return {};
    const SightFinder finder(context, graph);
    if (const double pairs = finder.estimatedPairs(); pairs > context.settings.at("max-pairs")) {
      throw InputError("sight.range: " + formatExact(context.settings.at("range")) + " m would put about " +
                       formatNumber(pairs, 0) + " pairs of the " + graph.method + " nodes of " +
                       inQuotes(graph.sector) + " in range, more than sight.max-pairs (" +
                       formatNumber(context.settings.at("max-pairs"), 0) + "); shorten the range, or use fewer nodes");
    }
    return finder.run();
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeSightAnnotator() { return std::make_unique<SightAnnotator>(); }

}  // namespace navbake
