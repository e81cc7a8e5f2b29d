#include "bake/pipeline/add_candidates.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "bake/core/parallel.h"
#include "bake/links/ballistics.h"
#include "bake/links/flight.h"
#include "bake/links/link_check.h"
#include "bake/links/throwing.h"
#include "bake/pipeline/route_check.h"

namespace navbake {
namespace {

void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(std::string("a plugin proposed ") + fault);
}

/// Routes that fit on foot fit both ways; through the air, each way is tested.
template <class Nodes>
std::optional<Fault> faultOf(const EdgeCandidate& candidate, const Nodes& nodes, const Context& context) {
  const Edge& edge = candidate.edge;
  std::vector<Vec3> route = routeBetween(nodes[candidate.from].position, edge, nodes[edge.to].position);
  if (edge.type == EdgeType::kGrenade && edge.action && edge.action->launch) {
    return checkThrow(route, *edge.action, 0, context.agent, context.collision);
  }
  const FlightEnds ends{!nodes[candidate.from].inAir, !nodes[edge.to].inAir};
  if (!ends.takesOff || !ends.lands) {
    require(edge.type == EdgeType::kFly, "an edge to a node in the air that is not flown");
    return checkFlight(route, ends, context.agent, context.collision);
  }
  if (!isOnFoot(edge.type) && (edge.action || edge.type == EdgeType::kTeleport)) {
    require(!candidate.bothWays || !edge.action, "an action that goes both ways");
    return checkLink({edge.type, std::move(route), edge.action ? *edge.action : Action{}}, context.arena());
  }
  auto fault = checkRoute(route, edge.type, context.surface, context.collision);
  if (fault || !candidate.bothWays || isOnFoot(candidate.edge.type)) return fault;
  std::ranges::reverse(route);
  return checkRoute(route, candidate.edge.type, context.surface, context.collision);
}

Edge& edgeAt(Graph& graph, NodeId from, std::size_t index) {
  require(from < graph.nodes.size() && index < graph.nodes[from].edges.size(), "a change to no edge");
  return graph.nodes[from].edges[index];
}

void apply(EdgeNote& note, const Context& context, Graph& graph) {
  Edge& edge = edgeAt(graph, note.from, note.index);
  for (const auto& amount : {note.size, note.headroom, note.cost, note.exposure}) {
    require(std::isfinite(amount.value_or(0)) && amount.value_or(0) >= 0,
            "a size or a cost that is negative or not finite");
  }
  if (note.vias) {
    require(std::ranges::all_of(*note.vias, isFinite), "an edge through no finite position");
    EdgeCandidate moved{note.from, edge};
    moved.edge.vias = std::move(*note.vias);
    if (faultOf(moved, graph.nodes, context)) return;
    edge.vias = std::move(moved.edge.vias);
    edge.cost = edge.length = lengthOf(travelled(graph, graph.nodes[note.from], edge));
  }
  if (note.size) edge.size = note.size;
  if (note.headroom) edge.headroom = note.headroom;
  if (note.cost) edge.cost = *note.cost;
  if (note.exposure) edge.exposure = note.exposure;
  if (note.action) edge.action = std::move(note.action);
}

void relabel(Edge& edge, EdgeType type) {
  require(isOnFoot(edge.type) == isOnFoot(type), "a label that changes how an edge is followed");
  if (isOnFoot(type) && edge.type != EdgeType::kWalk && edge.type != type) {
    std::string& kind = edge.action.edit().kind;
    kind.append(kind.empty() ? "" : " ") += nameOf(edge.type);
  }
  edge.type = type;
}

void applyNotes(Candidates& candidates, const Context& context, Graph& graph) {
  std::vector<EdgeNote>& notes = candidates.edgeNotes;
  // A node's notes are applied in order, and different nodes' at once.
  std::ranges::stable_sort(notes, {}, &EdgeNote::from);
  parallelFor(notes.size(), [&](std::size_t first) {
    const NodeId from = notes[first].from;
    if (first > 0 && notes[first - 1].from == from) return;
    for (std::size_t i = first; i < notes.size() && notes[i].from == from; ++i) apply(notes[i], context, graph);
  });
  for (const EdgeLabel& label : candidates.labels) relabel(edgeAt(graph, label.from, label.index), label.type);
  for (const EdgeNote& note : notes) {
    if (note.removed) edgeAt(graph, note.from, note.index).to = kNoNode;
  }
  for (const EdgeNote& note : notes) {
    if (note.removed) std::erase_if(graph.nodes[note.from].edges, [](const Edge& edge) { return edge.to == kNoNode; });
  }
  for (auto& [id, size, area, exposure, sees] : candidates.nodeNotes) {
    require(id < graph.nodes.size(), "a change to no node");
    if (size) graph.nodes[id].size = size;
    if (area) std::tie(graph.nodes[id].area, graph.nodes[id].multiplier) = *area;
    if (!exposure) continue;
    require(sees.empty() || std::size_t{sees.back().first} + sees.back().count <= graph.nodes.size(),
            "sight of no node");
    graph.nodes[id].exposure = exposure;
    graph.nodes[id].sees = std::move(sees);
  }
}

Edge reversed(const EdgeCandidate& candidate) {
  Edge back = candidate.edge;
  back.to = candidate.from;
  std::ranges::reverse(back.vias);
  return back;
}

void dropCoverOffSurface(std::vector<Cover>& cover, const Surface& surface) {
  std::erase_if(cover, [&](const Cover& spot) { return !surface.cellAt(spot.position); });
}

void requireSound(const Node& node) {
  require(isFinite(node.position) && std::ranges::all_of(node.polygon, isFinite) &&
              std::ranges::all_of(node.domain, isFinite),
          "a node at no finite position");
  require(node.edges.empty(), "a node with untested edges");
}

/// Measures the proposed edges, and calls add(candidate) for those that pass. The rest are rejected.
template <class Nodes, class Add>
void addListedEdges(Candidates& candidates, const Nodes& nodes, const Context& context, EdgesTested tested, Add add) {
  const auto routeOf = [&](const EdgeCandidate& each) {
    return routeBetween(nodes[each.from].position, each.edge, nodes[each.edge.to].position);
  };
  const auto faults = parallelMap(candidates.edges.size(), [&](std::size_t i) -> Indirect<Fault> {
    auto& [from, edge, bothWays] = candidates.edges[i];
    require(std::max(from, edge.to) < nodes.size(), "an edge to no node");
    require(std::ranges::all_of(edge.vias, isFinite), "an edge through no finite position");
    edge.cost = edge.length = edge.vias.empty() && !edge.action
                                  ? distance(nodes[from].position, nodes[edge.to].position)
                                  : lengthOf(travelledBy(edge, routeOf(candidates.edges[i]), fallOf(context.agent)));
    const bool isWalk = isOnFoot(edge.type) && !nodes[from].inAir && !nodes[edge.to].inAir;
    if (tested == EdgesTested::kNone || (tested == EdgesTested::kAllButWalks && isWalk)) return {};
    const auto fault = faultOf(candidates.edges[i], nodes, context);
    return fault ? *fault : Indirect<Fault>();
  });
  for (std::size_t i = 0; i < faults.size(); ++i) {
    if (const auto& fault = faults[i]) {
      candidates.rejections.push_back({routeOf(candidates.edges[i]), fault->reason, true});
    } else {
      add(candidates.edges[i]);
    }
  }
}

/// The same for the walks too, which become edges a few at a time.
template <class Nodes, class Add>
void addEdges(Candidates& candidates, const Nodes& nodes, const Context& context, EdgesTested tested, Add add) {
  constexpr std::size_t kRun = 1024;
  addListedEdges(candidates, nodes, context, tested, add);
  for (std::size_t first = 0; first < candidates.walks.size(); first += kRun) {
    candidates.edges.clear();
    for (const auto& [from, to] : candidates.walks | std::views::drop(first) | std::views::take(kRun)) {
      candidates.edges.push_back({from, {.to = to}, true});
    }
    addListedEdges(candidates, nodes, context, tested, add);
  }
}

}  // namespace

std::vector<Rejection> addCandidates(Candidates candidates, const Context& context, Graph& graph) {
  applyNotes(candidates, context, graph);
  std::ranges::for_each(candidates.nodes, requireSound);
  append(graph.nodes, std::move(candidates.nodes));
  dropCoverOffSurface(candidates.cover, context.surface);
  append(graph.cover, std::move(candidates.cover));
  addEdges(candidates, graph.nodes, context, EdgesTested::kAll, [&](EdgeCandidate& each) {
    if (each.bothWays) graph.nodes[each.edge.to].edges.push_back(reversed(each));
    graph.nodes[each.from].edges.push_back(std::move(each.edge));
  });
  return std::move(candidates.rejections);
}

std::vector<Rejection> addCandidates(Candidates candidates, const Context& context, CompactGraph& graph,
                                     EdgesTested tested) {
  require(candidates.labels.empty() && candidates.edgeNotes.empty(), "a change to no edge");
  require(candidates.nodeNotes.empty(), "a change to no node");
  RecordWriter writer(graph.records);
  for (const Node& node : candidates.nodes) {
    requireSound(node);
    graph.nodes.push_back(CompactGraph::entryOf(node, writer));
  }
  dropCoverOffSurface(candidates.cover, context.surface);
  for (const Cover& cover : candidates.cover) graph.cover.push_back(writer.add(Fields<Cover>::of(cover)));
  writer.beginBlock();  // since annotators replace the edges' records
  if (graph.edges.empty()) graph.edges.reserve(3 * (candidates.edges.size() + candidates.walks.size()));
  addEdges(candidates, graph.nodes, context, tested, [&](const EdgeCandidate& each) {
    const CompactGraph::EdgeEntry entry = CompactGraph::entryOf(each.from, each.edge, writer);
    if (each.bothWays) {
      CompactGraph::EdgeEntry& back = graph.edges.emplace_back(entry);
      std::swap(back.from, back.to);
      if (each.edge.vias.size() > 1) back = CompactGraph::entryOf(each.edge.to, reversed(each), writer);
    }
    graph.edges.push_back(entry);
  });
  return std::move(candidates.rejections);
}

}  // namespace navbake
