#include "formats/map/cel_addon.h"

#include "bake/core/text.h"

namespace navbake {

void writeCelAddon(const Graph& graph, const XmlLayout& layout, const TextSink& sink) {
  const auto attribute = [](std::string_view name, std::string_view value) {
    return std::string(" ").append(name).append("=\"").append(escapeXml(value)) + '"';
  };
  // Each addon of a sector needs a name of its own, which must not depend on what else is baked.
  const bool usual = graph.method == "polygon" && graph.agent.name == AgentProfile{}.name;
  sink("<addon plugin=\"cel.addons.celgraph\"" +
       attribute("name", usual ? graph.sector : graph.sector + "." + graph.method + "." + graph.agent.name) +
       attribute("generator", "navbake") + attribute("method", graph.method) + attribute("agent", graph.agent.name) +
       ">");
  const std::string line = layout.lineStart + layout.indent;
  std::size_t count = 0;
  const auto addNode = [&](Vec3 position) {
    sink(line + "<node" + attribute("name", std::to_string(count)) +
         attribute("position", formatPoint(position, graph.frame.decimals())) + "/>");
    return std::to_string(count++);
  };
  for (const Node& node : graph.nodes) addNode(node.position);
  // The loader wants each edge after its nodes.
  std::string edges;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    for (const Edge& edge : graph.nodes[id].edges) {
      if (!carriesAgent(edge.type)) continue;
      std::string from = std::to_string(id);
      const auto addEdge = [&](const std::string& to, const std::string& more) {
        edges.append(line).append("<edge").append(attribute("from", from)).append(attribute("to", to)).append(more);
        edges.append(attribute("type", nameOf(edge.type))).append("/>");
        from = to;
      };
      for (const Vec3 via : edge.vias) addEdge(addNode(via), "");
      if (edge.leavesSector()) {
        addEdge("-1", attribute("sector", edge.sector).append(attribute("node", std::to_string(edge.to))));
      } else {
        addEdge(std::to_string(edge.to), "");
      }
    }
  }
  sink(edges + layout.lineStart + "</addon>");
}

}  // namespace navbake
