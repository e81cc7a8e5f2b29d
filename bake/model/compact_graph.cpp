#include "bake/model/compact_graph.h"

#include "bake/core/lists.h"

namespace navbake {

CompactGraph::CompactGraph(const Graph& graph) {
  const auto& [sector, method, agent, frame, hash, settings, ownNodes, boundary, surface, ownCover, inputs] = graph;
  head = {sector, method, agent, frame, hash, settings, {}, boundary, surface, {}, inputs};
  RecordWriter writer(records);
  nodes.reserve(ownNodes.size());
  edges.reserve(edgeCount(graph));
  for (NodeId id = 0; id < ownNodes.size(); ++id) {
    nodes.emplace_back(entryOf(ownNodes[id], writer)).firstEdge = static_cast<std::uint32_t>(edges.size());
    for (const Edge& each : ownNodes[id].edges) edges.push_back(entryOf(id, each, writer));
  }
  for (const Cover& spot : ownCover) cover.push_back(writer.add(Fields<Cover>::of(spot)));
}

CompactGraph::NodeEntry CompactGraph::entryOf(const Node& node, RecordWriter& writer) {
  return {.position = node.position,
          .body = writer.add(bodyOfNode(node)),
          .measures = writer.add(measuresOfNode(node)),
          .ground = node.ground,
          .inAir = node.inAir,
          .hasPolygon = !node.polygon.empty(),
          .hasSight = !node.sees.empty()};
}

CompactGraph::EdgeEntry CompactGraph::entryOf(NodeId from, const Edge& edge, RecordWriter& writer) {
  return {from, edge.to, writer.add(bodyOfEdge(edge)), edge.type, edge.leavesSector(), edge.vias.empty()};
}

void CompactGraph::groupEdges() {
  std::erase_if(edges, [](const EdgeEntry& each) { return each.to == kNoNode; });
  std::vector<std::uint32_t> next(nodes.size());
  for (const EdgeEntry& each : edges) ++next[each.from];
  for (std::uint32_t id = 0, count = 0; id < nodes.size(); ++id) {
    nodes[id].firstEdge = count;
    count += std::exchange(next[id], count);
  }
  if (std::ranges::is_sorted(edges, {}, &EdgeEntry::from)) return;
  auto places = listOf(edges, [&](const EdgeEntry& each) { return next[each.from]++; });
  moveToPlaces(edges, std::move(places));
}

std::span<const CompactGraph::EdgeEntry> CompactGraph::edgesOf(NodeId node) const {
  return std::span(edges)
      .first(node + 1 < nodes.size() ? nodes[node + 1].firstEdge : edges.size())
      .subspan(nodes[node].firstEdge);
}

void CompactGraph::dropUnusedRecords() {
  std::vector<bool> used(records.blocks.size());
  for (const NodeEntry& each : nodes) used[each.body.block] = used[each.measures.block] = true;
  for (const EdgeEntry& each : edges) used[each.body.block] = true;
  for (const RecordId each : cover) used[each.block] = true;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) std::string().swap(records.blocks[i]);
  }
}

Node CompactGraph::nodeLessEdges(NodeId id) const {
  Node node{.position = nodes[id].position, .ground = nodes[id].ground, .inAir = nodes[id].inAir};
  records.read(nodes[id].body, bodyOfNode(node));
  records.read(nodes[id].measures, measuresOfNode(node));
  return node;
}

Edge CompactGraph::edge(const EdgeEntry& entry) const {
  Edge edge{.to = entry.to, .type = entry.type};
  records.read(entry.body, bodyOfEdge(edge));
  return edge;
}

Cover CompactGraph::coverAt(RecordId id) const {
  Cover spot;
  records.read(id, Fields<Cover>::of(spot));
  return spot;
}

Graph CompactGraph::lessNodes(const Frame& frame) const {
  Graph graph = head;
  graph.boundary.reserve(graph.boundary.size() + keptBorders.size());
  for (std::size_t i = 0; i < keptBorders.size(); ++i) {
    if (keptBorders[i]) graph.boundary.push_back((*borders)[i]);
  }
  if (borders) {
    std::ranges::sort(graph.boundary, {},
                      [](const Border& b) { return std::tuple(ordered(b.from), ordered(b.to), b.kind); });
  }
  graph.cover.reserve(cover.size());
  for (const RecordId id : cover) graph.cover.push_back(coverAt(id));
  return inFrame(std::move(graph), frame);
}

Graph CompactGraph::whole(const Frame& frame) const {
  Graph graph = lessNodes(frame);
  graph.nodes.reserve(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    Node& node = graph.nodes.emplace_back(nodeLessEdges(id));
    node.edges.reserve(edgesOf(id).size());
    for (const EdgeEntry& entry : edgesOf(id)) node.edges.push_back(edge(entry));
    changeFrame(node, head.frame, frame);
  }
  return graph;
}

}  // namespace navbake
