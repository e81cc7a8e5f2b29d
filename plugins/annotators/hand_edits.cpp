#include "plugins/built_in.h"

#include <map>

#include "bake/pipeline/each_walk.h"
#include "bake/pipeline/places.h"

namespace navbake {
namespace {

/// One edit's conditions, in the working frame.
struct Selector {
  const EdgeEdit& edit;
  std::optional<Vec3> from;
  std::optional<Vec3> to;

  [[nodiscard]] bool selects(const Graph& graph, const Node& node, const Edge& edge) const {
    const bool takesAction = edge.action && (!isOnFoot(edge.type) || !edge.action->object.empty());
    if (edge.leavesSector() || (edit.type ? edge.type != *edit.type : !takesAction)) return false;
    const Vec3 end = graph.nodes[edge.to].position;
    return (runs(node.position, end) || (edit.bothWays && runs(end, node.position))) &&
           (edit.objects.empty() || isNamedBy(edge));
  }

  [[nodiscard]] bool runs(Vec3 start, Vec3 end) const {
    return distance(from.value_or(start), start) <= edit.within && distance(to.value_or(end), end) <= edit.within;
  }

  [[nodiscard]] bool isNamedBy(const Edge& edge) const {
    const auto matches = [&](const std::string& name) { return MatchableName(name).matches(edit.objects); };
    return edge.action &&
           (matches(edge.action->object) || std::ranges::any_of(edge.action->obstacles, matches, &Obstacle::object));
  }
};

class HandEditAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"edits", "Removes and reprices edges as the config says", {}};
  }

  [[nodiscard]] bool runsLast() const override { return true; }

  [[nodiscard]] double reach(const Context& context) const override {
    return context.edits.edges.empty() &&
                   std::ranges::none_of(context.edits.links,
                                        [](const DeclaredLink& link) { return link.cost.has_value(); })
               ? 0
               : kInfinity;
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    Candidates result;
    Notes notes;
    priceDeclaredLinks(context, graph, notes);
    for (const EdgeEdit& edit : context.edits.edges) {
      if (!isFor(context.agent, edit.agents)) continue;
      const auto cause = apply(edit, context, graph, notes);
      if (cause) {
        result.warnings.push_back(edit.origin + " does not apply to " + describe(context.agent) + ": " + *cause);
      }
    }
    for (auto& entry : notes) result.edgeNotes.push_back(std::move(entry.second));
    return result;
  }

 private:
  using Notes = std::map<std::pair<NodeId, std::size_t>, EdgeNote>;

  static void priceDeclaredLinks(const Context& context, const Graph& graph, Notes& notes) {
    std::map<std::pair<EdgeType, std::string>, double> costs;
    for (const DeclaredLink& link : context.edits.links) {
      if (link.cost && isFor(context.agent, link.agents)) costs[{link.type, link.name}] = *link.cost;
    }
    for (NodeId from = 0; from < graph.nodes.size() && !costs.empty(); ++from) {
      for (std::size_t index = 0; index < graph.nodes[from].edges.size(); ++index) {
        const Edge& edge = graph.nodes[from].edges[index];
        const auto found = edge.action ? costs.find({edge.type, edge.action->object}) : costs.end();
        if (found != costs.end()) notes[{from, index}] = {.from = from, .index = index, .cost = found->second};
      }
    }
  }

  /// Returns why it changes nothing, if so.
  static std::optional<std::string> apply(const EdgeEdit& edit, const Context& context, const Graph& graph,
                                          Notes& notes) {
    const Selector selector{edit, edit.from ? positionOf(*edit.from, context) : std::nullopt,
                            edit.to ? positionOf(*edit.to, context) : std::nullopt};
    if (edit.from && !selector.from) return "no marker or object is named " + describe(*edit.from);
    if (edit.to && !selector.to) return "no marker or object is named " + describe(*edit.to);
    const auto selected =
        collectOverEdges<Notes::key_type>(graph, [&](NodeId from, std::size_t index, const Edge& edge, auto& found) {
          if (selector.selects(graph, graph.nodes[from], edge)) found.emplace_back(from, index);
        });
    for (const auto& [from, index] : selected) {
      EdgeNote& note = notes.try_emplace({from, index}, EdgeNote{.from = from, .index = index}).first->second;
      note.removed = note.removed || edit.remove;
      // The cost is that of a whole crossing, which its first edge pays.
      const bool underWay = !context.zones.doorsAt(graph.nodes[from].position, context.surface).empty();
      const std::optional<double> cost = edit.cost && underWay ? 0 : edit.cost;
      constexpr double kMostCost = 1e12;  // so that many multipliers stay finite
      note.cost =
          std::min(kMostCost, cost.value_or(note.cost.value_or(graph.nodes[from].edges[index].cost)) * edit.multiplier);
    }
    return selected.empty() ? std::optional<std::string>("no edge matches it") : std::nullopt;
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeHandEditAnnotator() { return std::make_unique<HandEditAnnotator>(); }

}  // namespace navbake
