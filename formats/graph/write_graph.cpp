// Written directly, because tinyxml2's printer follows the locale and lets control characters into attributes.
#include "formats/graph/write_graph.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

class SectionWriter {
 public:
  SectionWriter(const Graph& graph, const XmlLayout& layout, const TextSink& sink)
      : graph_(graph), layout_(layout), sink_(sink), decimals_(graph.frame.decimals()) {}

  void write() {
    writeHeader();
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) writeNode(id);
    writeBoundary();
    line(0, "</graph>");
    sink_(out_);
  }

 private:
  void line(int depth, std::string_view text) {
    constexpr std::size_t kBufferSize = 1U << 16U;
    if (out_.size() > kBufferSize) {
      sink_(out_);
      out_.clear();
    }
    out_ += layout_.lineStart;
    for (int i = 0; i < depth; ++i) out_ += layout_.indent;
    out_ += text;
  }

  void text(std::string_view name, std::string_view value) {
    out_.append(" ").append(name).append("=\"").append(escapeXml(value)) += '"';
  }

  void number(std::string_view name, double value) {
    out_.append(" ").append(name).append("=\"");
    appendNumber(out_, value, decimals_);
    out_ += '"';
  }

  void coordinates(Vec3 point) {
    number("x", point.x);
    number("y", point.y);
    number("z", point.z);
    out_ += "/>";
  }

  void writeHeader() {
    out_ += "<graph";
    number("version", kGraphVersion);
    text("sector", graph_.sector);
    text("method", graph_.method);
    text("agent", graph_.agent.name);
    text("up", nameOf(graph_.frame.up));
    text("units-per-metre", formatExact(graph_.frame.unitsPerMetre));
    text("generator", "navbake");
    text("hash", graph_.hash);
    out_ += '>';
    line(1, "<profile");
    for (const AgentField& field : agentFields()) text(field.name, formatExact(graph_.agent.*field.member));
    out_ += "/>";
    writeNamedValues(1, "<setting", graph_.settings);
  }

  void writeNamedValues(int depth, std::string_view opening, const Properties& values) {
    for (const auto& [name, value] : values) {
      line(depth, opening);
      text("name", name);
      text("value", value);
      out_ += "/>";
    }
  }

  void writeRing(std::string_view element, const std::vector<Vec3>& corners) {
    if (corners.empty()) return;
    line(2, "<");
    out_.append(element) += '>';
    for (const Vec3 corner : corners) {
      out_ += "<v";
      coordinates(corner);
    }
    out_.append("</").append(element) += '>';
  }

  void writeNode(NodeId id) {
    const Node& node = graph_.nodes[id];
    line(1, "<node");
    number("id", id);
    if (node.cell) {
      text("cell", std::to_string(node.cell->column) + "," + std::to_string(node.cell->row));
      number("layer", node.cell->layer);
      if (node.cell->nudged) text("nudged", "true");
    }
    if (!node.name.empty()) text("name", node.name);
    if (!node.action.empty()) text("action", node.action);
    out_ += '>';
    line(2, "<position");
    coordinates(node.position);
    writeRing("polygon", node.polygon);
    writeRing("domain", node.domain);
    writeNamedValues(2, "<property", node.properties);
    for (const Edge& edge : node.edges) writeEdge(edge);
    line(1, "</node>");
  }

  void writeEdge(const Edge& edge) {
    line(2, "<edge");
    number("to", edge.leavesSector() ? -1.0 : edge.to);
    if (edge.leavesSector()) {
      text("sector", edge.sector);
      number("node", edge.to);
    }
    text("type", nameOf(edge.type));
    number("length", edge.length);
    number("cost", edge.cost);
    if (edge.vias.empty()) {
      out_ += "/>";
      return;
    }
    out_ += '>';
    for (const Vec3 via : edge.vias) {
      out_ += "<via";
      coordinates(via);
    }
    out_ += "</edge>";
  }

  void writeBoundary() {
    if (graph_.boundary.empty()) return;
    line(1, "<boundary>");
    for (const auto& [from, to, kind] : graph_.boundary) {
      line(2, "<");
      out_.append(nameOf(kind)).append(" from=\"").append(formatPoint(from, decimals_));
      out_.append("\" to=\"").append(formatPoint(to, decimals_)).append("\"/>");
    }
    line(1, "</boundary>");
  }

  const Graph& graph_;
  const XmlLayout& layout_;
  const TextSink& sink_;
  int decimals_;
  std::string out_;
};

}  // namespace

void writeSection(const Graph& graph, const XmlLayout& layout, const TextSink& sink) {
  SectionWriter(graph, layout, sink).write();
}

void writeGraphDocument(std::span<const Graph> graphs, const TextSink& sink) {
  const XmlLayout layout;
  sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<navigation>");
  for (const Graph& graph : graphs) {
    sink(layout.lineStart);
    writeSection(graph, layout, sink);
  }
  sink("\n</navigation>\n");
}

}  // namespace navbake
