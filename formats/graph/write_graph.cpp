// Written directly, because tinyxml2's printer follows the locale and lets control characters into attributes.
#include "formats/graph/write_graph.h"

#include <utility>

#include "bake/core/text.h"
#include "bake/model/compact_graph.h"
#include "formats/graph/text_buffer.h"

namespace navbake {
namespace {

class SectionWriter {
 public:
  /// With `compact`, the nodes are that one's.
  SectionWriter(const Graph& graph, const CompactGraph* compact, const XmlLayout& layout, const TextSink& sink)
      : graph_(graph), compact_(compact), layout_(layout), sink_(sink), decimals_(graph.frame.decimals()) {
    line(2, "<edge to=\"");
    edgeStart_ = out_.take();
  }

  void write() {
    writeHeader();
    writeEach(compact_ != nullptr ? compact_->nodes.size() : graph_.nodes.size(), &SectionWriter::writeNode);
    writeList("boundary", graph_.boundary.size(), &SectionWriter::writeBorder);
    writeList("surface", graph_.surface.size(), &SectionWriter::writeCell);
    writeList("cover", graph_.cover.size(), &SectionWriter::writeSpot);
    line(0, "</graph>");
    sink_(out_.take());
  }

 private:
  void writeEach(std::size_t count, void (SectionWriter::*writeItem)(std::uint32_t)) {
    constexpr std::size_t kRun = 128;  // items that one thread writes
    constexpr std::size_t kRuns = 16;  // that are held at once
    // Each run's writer is used again, with its buffer and its recent edges.
    std::vector<SectionWriter> writers(std::min(kRuns, (count + kRun - 1) / kRun), {graph_, compact_, layout_, sink_});
    sink_(out_.take());
    for (std::size_t first = 0; first < count; first += kRun * kRuns) {
      const auto writeRun = [&](std::size_t run) {
        for (std::size_t i = first + run * kRun; i < std::min(count, first + (run + 1) * kRun); ++i) {
          (writers[run].*writeItem)(static_cast<std::uint32_t>(i));
        }
      };
      if (layout_.spread) layout_.spread(writers.size(), writeRun);
      for (std::size_t run = 0; run < writers.size(); ++run) {
        if (!layout_.spread) writeRun(run);
        sink_(writers[run].out_.take());
      }
    }
  }

  void line(int depth, std::string_view text) {
    out_ += layout_.lineStart;
    for (int i = 0; i < depth; ++i) out_ += layout_.indent;
    out_ += text;
  }

  void text(std::string_view name, std::string_view value) {
    out_.append(" ").append(name).append("=\"").append(escapeXml(value)) += '"';
  }

  void number(std::string_view name, double value) {
    out_.append(" ").append(name).append("=\"");
    out_.appendNumber(value, decimals_);
    out_ += '"';
  }

  void wholeNumber(std::string_view name, double value) {
    out_.append(" ").append(name).append("=\"").appendNumber(value, 0);
    out_ += '"';
  }

  void numberIfAny(std::string_view name, std::optional<double> value) {
    if (value) number(name, *value);
  }

  void triple(std::string_view name, Vec3 value, int decimals) {
    out_.append(" ").append(name).append("=\"").appendNumber(value.x, decimals);
    out_.append(",").appendNumber(value.y, decimals);
    out_.append(",").appendNumber(value.z, decimals);
    out_ += '"';
  }

  void components(Vec3 point) {
    number("x", point.x);
    number("y", point.y);
    number("z", point.z);
  }

  void coordinates(Vec3 point) {
    components(point);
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
    const AgentProfile standard;
    for (const AgentField& field : agentFields()) {
      const double value = graph_.agent.*field.member;
      if (field.alwaysWritten || value != standard.*field.member) text(field.name, formatExact(value));
    }
    for (const AgentAbility& ability : agentAbilities()) {
      const bool able = graph_.agent.*ability.member;
      if (able != standard.*ability.member) text(ability.name, able ? "true" : "false");
    }
    out_ += "/>";
    writeNamedValues(1, "<setting", graph_.settings);
    writeNamedValues(1, "<input", graph_.inputs);
  }

  void writeNamedValues(int depth, std::string_view opening, const Properties& values) {
    for (const auto& [name, value] : values) {
      line(depth, opening);
      text("name", name);
      text("value", value);
      out_ += "/>";
    }
  }

  void writeCorners(const std::vector<Vec3>& corners) {
    for (const Vec3 corner : corners) {
      out_ += "<v";
      coordinates(corner);
    }
  }

  void writeRing(std::string_view element, const std::vector<Vec3>& corners) {
    if (corners.empty()) return;
    line(2, "<");
    out_.append(element) += '>';
    writeCorners(corners);
    out_.append("</").append(element) += '>';
  }

  void writeNode(NodeId id) {
    if (compact_ != nullptr) {
      Node node = compact_->nodeLessEdges(id);
      changeFrame(node, kWorkingFrame, graph_.frame);
      beginNode(id, node);
      for (const auto& entry : compact_->edgesOf(id)) writeCompactEdge(entry);
    } else {
      beginNode(id, graph_.nodes[id]);
      for (const Edge& edge : graph_.nodes[id].edges) writeEdge(edge);
    }
    line(1, "</node>");
  }

  void beginNode(NodeId id, const Node& node) {
    line(1, "<node");
    wholeNumber("id", id);
    numberIfAny("size", node.size);
    if (node.cell) {
      out_.append(" cell=\"").appendNumber(node.cell->column, 0);
      out_.append(",").appendNumber(node.cell->row, 0);
      out_ += '"';
      wholeNumber("layer", node.cell->layer);
      if (node.cell->nudged) text("nudged", "true");
    }
    if (!node.name.empty()) text("name", node.name);
    if (!node.action.empty()) text("action", node.action);
    if (!node.area.empty()) text("area", node.area);
    if (node.multiplier != 1) text("multiplier", formatExact(node.multiplier));
    if (node.ground != EdgeType::kWalk) text("ground", nameOf(node.ground));
    if (node.inAir) text("air", "true");
    if (node.exposure) text("exposure", formatExact(*node.exposure));
    out_ += '>';
    line(2, "<position");
    coordinates(node.position);
    writeRing("polygon", node.polygon);
    writeRing("domain", node.domain);
    writeNamedValues(2, "<property", node.properties);
    writeSight(node.sees);
  }

  /// A lattice has millions of edges that differ only in their targets, so the text of recent ones is used again.
  void writeCompactEdge(const CompactGraph::EdgeEntry& entry) {
    RecentEdge& recent = recent_[(entry.body.offset + entry.body.block) % recent_.size()];
    const std::tuple key(entry.body.block, entry.body.offset, entry.type);
    beginEdge(entry.to, entry.leavesSector);
    if (recent.key == key) {
      out_ += recent.text;
      return;
    }
    Edge edge = compact_->edge(entry);
    changeFrame(edge, kWorkingFrame, graph_.frame);
    const std::size_t start = out_.size();
    finishEdge(edge);
    if (edge.action || edge.leavesSector() || !edge.vias.empty()) return;
    recent.key = key;
    recent.text = out_.from(start);
  }

  void writeEdge(const Edge& edge) {
    beginEdge(edge.to, edge.leavesSector());
    finishEdge(edge);
  }

  /// Up to the last digit of its target.
  void beginEdge(NodeId to, bool leavesSector) {
    out_ += edgeStart_;
    out_.appendNumber(leavesSector ? -1.0 : to, 0);
  }

  void finishEdge(const Edge& edge) {
    out_ += '"';
    if (edge.leavesSector()) {
      text("sector", edge.sector);
      number("node", edge.to);
    }
    out_.append(" type=\"").append(nameOf(edge.type)) += '"';
    if (edge.action) writeAttributesOf(*edge.action);
    number("length", edge.length);
    number("cost", edge.cost);
    numberIfAny("size", edge.size);
    numberIfAny("headroom", edge.headroom);
    if (edge.exposure) text("exposure", formatExact(*edge.exposure));
    if (edge.vias.empty() && !edge.action) {
      out_ += "/>";
      return;
    }
    out_ += '>';
    for (const Vec3 via : edge.vias) {
      out_ += "<via";
      coordinates(via);
    }
    if (edge.action) writeElementsOf(*edge.action);
    out_ += "</edge>";
  }

  void writeAttributesOf(const Action& action) {
    if (!action.kind.empty()) text("kind", action.kind);
    if (!action.object.empty()) text("object", action.object);
    numberIfAny("height", action.height);
    numberIfAny("depth", action.depth);
    numberIfAny("margin", action.margin);
  }

  void writeElementsOf(const Action& action) {
    for (const auto& [opening, launch] : {std::pair("<launch", action.launch), std::pair("<bounce", action.bounce)}) {
      if (!launch) continue;
      out_ += opening;
      components(launch->velocity);
      text("time", formatNumber(launch->time, 5));
      out_ += "/>";
    }
    if (action.slide) {
      out_ += "<slide";
      coordinates(*action.slide);
    }
    if (action.warp) {
      out_ += "<warp";
      constexpr std::array kRows{"x", "y", "z"};
      for (std::size_t i = 0; i < kRows.size(); ++i) triple(kRows.at(i), action.warp->rows.at(i), 9);
      triple("shift", action.warp->shift, decimals_);
      out_ += "/>";
    }
    writeNamedValues(3, "<property", action.properties);
    for (const Obstacle& obstacle : action.obstacles) {
      line(3, "<obstacle");
      text("object", obstacle.object);
      text("state", obstacle.open ? "open" : "closed");
      if (obstacle.movable) text("movable", "true");
      if (obstacle.oneWay) text("one-way", "true");
      out_ += '>';
      if (obstacle.move) {
        out_ += "<move";
        coordinates(*obstacle.move);
      }
      writeNamedValues(4, "<property", obstacle.properties);
      out_ += "</obstacle>";
    }
    if (!action.properties.empty() || !action.obstacles.empty()) line(2, "");
  }

  void writeList(const std::string& tag, std::size_t count, void (SectionWriter::*writeItem)(std::uint32_t)) {
    if (count == 0) return;
    line(1, "<" + tag + ">");
    writeEach(count, writeItem);
    line(1, "</" + tag + ">");
  }

  void writeBorder(std::uint32_t index) {
    const auto& [from, to, kind] = graph_.boundary[index];
    line(2, "<");
    out_ += nameOf(kind);
    triple("from", from, decimals_);
    triple("to", to, decimals_);
    out_ += "/>";
  }

  void writeSight(const std::vector<NodeRun>& runs) {
    if (runs.empty()) return;
    std::string list;
    for (const auto [first, count] : runs) {
      list.append(list.empty() ? "" : " ") += std::to_string(first);
      if (count > 1) list.append("-") += std::to_string(first + count - 1);
    }
    line(2, "<sees");
    text("nodes", list);
    out_ += "/>";
  }

  void writeSpot(std::uint32_t index) {
    const Cover& cover = graph_.cover[index];
    line(2, "<spot");
    triple("at", cover.position, decimals_);
    triple("facing", cover.facing, 3);
    text("left", formatExact(cover.left));
    text("right", formatExact(cover.right));
    text("height", cover.height == CoverHeight::kLow ? "low" : "full");
    if (cover.looksOver) text("look-over", "true");
    if (cover.lookLeft) triple("look-left", *cover.lookLeft, decimals_);
    if (cover.lookRight) triple("look-right", *cover.lookRight, decimals_);
    out_ += "/>";
  }

  void writeCell(std::uint32_t index) {
    const SurfaceCell& cell = graph_.surface[index];
    line(2, "<cell");
    std::string joins;
    for (const std::uint32_t other : cell.joins) joins.append(joins.empty() ? "" : " ") += std::to_string(other);
    if (!joins.empty()) text("joins", joins);
    if (cell.ground != EdgeType::kWalk) text("ground", nameOf(cell.ground));
    if (cell.multiplier != 1) text("multiplier", formatExact(cell.multiplier));
    if (!cell.area.empty()) text("area", cell.area);
    out_ += '>';
    writeCorners(cell.corners);
    out_ += "</cell>";
  }

  const Graph& graph_;
  const CompactGraph* compact_;
  const XmlLayout& layout_;
  const TextSink& sink_;
  int decimals_;
  TextBuffer out_;
  std::string edgeStart_;

  struct RecentEdge {
    std::optional<std::tuple<std::uint32_t, std::uint32_t, EdgeType>> key;
    std::string text;  // after its target
  };
  std::array<RecentEdge, 127> recent_;
};

void writeDocument(std::size_t sections, const XmlLayout& layout, const TextSink& sink,
                   const std::function<void(std::size_t)>& writeOne) {
  sink("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<navigation>");
  for (std::size_t i = 0; i < sections; ++i) {
    sink(layout.lineStart);
    writeOne(i);
  }
  sink("\n</navigation>\n");
}

}  // namespace

void writeSection(const Graph& graph, const XmlLayout& layout, const TextSink& sink) {
  SectionWriter(graph, nullptr, layout, sink).write();
}

void writeGraphDocument(std::span<const Graph> graphs, const TextSink& sink) {
  const XmlLayout layout;
  writeDocument(graphs.size(), layout, sink, [&](std::size_t i) { writeSection(graphs[i], layout, sink); });
}

void writeGraphDocument(std::span<const CompactGraph> graphs, const Frame& frame, const XmlLayout& layout,
                        const TextSink& sink) {
  writeDocument(graphs.size(), layout, sink,
                [&](std::size_t i) { SectionWriter(graphs[i].lessNodes(frame), &graphs[i], layout, sink).write(); });
}

}  // namespace navbake
