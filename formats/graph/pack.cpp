// The sections of a pack, as a stream of bits. A number is its difference from a guess, in the XML's last decimal place
// and in Elias's delta code. A shared corner and a two-way edge are stored once, and a grid's neighbours are implied.
#include "formats/graph/pack.h"

#include "bake/core/bytes.h"
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "formats/graph/folded_edges.h"
#include "formats/graph/pack_header.h"
#include "formats/graph/value_coder.h"

namespace navbake {
namespace {

/// The one description of a section. It fills the graph when reading, and leaves it as it is when writing.
template <class Stream>
class SectionCoder {
 public:
  SectionCoder(ValueCoder<Stream>& values, std::uint32_t version, Graph& graph)
      : values_(values), version_(version), graph_(graph) {}

  void run() {
    codeHeader();
    values_.beginSection(graph_.frame);
    const auto spacing = graph_.settings.find("grid.spacing");
    spacing_ = spacing == graph_.settings.end() ? 0 : parseNumber(spacing->second).value_or(0);
    hasSight_ = values_.flag(std::ranges::any_of(graph_.nodes, [](const Node& node) {
      return node.exposure || !node.sees.empty() ||
             std::ranges::any_of(node.edges, [](const Edge& edge) { return edge.exposure.has_value(); });
    }));
    values_.list(graph_.nodes, [&](Node& node) { codeNode(node); });
    codeEdges();
    Vec3 last;
    values_.list(graph_.boundary, [&](Border& border) {
      values_.choice(border.kind, BorderKind::kLedge);
      values_.sharedPoint(border.from, last);
      values_.sharedPoint(border.to, border.from);
      last = border.from;
    });
    values_.list(graph_.surface, [&](SurfaceCell& cell) {
      last = codeRing(cell.corners, last);
      values_.list(cell.joins, [&](std::uint32_t& other) { values_.nearby(other, &cell - graph_.surface.data()); });
      values_.choice(cell.ground, EdgeType::kCrouch);
      values_.exact(cell.multiplier, 1);
      if (version_ > 1) values_.text(cell.area);
    });
    values_.list(graph_.cover, [&](Cover& cover) {
      codeCover(cover, last);
      last = cover.position;
    });
  }

 private:
  void codeHeader() {
    for (std::string* name : {&graph_.sector, &graph_.method, &graph_.agent.name, &graph_.hash}) values_.text(*name);
    values_.choice(graph_.frame.up, UpAxis::kMinusZ);
    values_.exact(graph_.frame.unitsPerMetre, 1);
    if (!values_.require(graph_.frame.unitsPerMetre >= 1e-6, "its units are impossible")) graph_.frame = {};
    Properties profile = namedValuesOf(graph_.agent);
    values_.properties(profile);
    setNamedValues(graph_.agent, profile);
    values_.properties(graph_.settings);
    values_.properties(graph_.inputs);
  }

  /// Returns its last corner.
  Vec3 codeRing(std::vector<Vec3>& corners, Vec3 near) {
    values_.list(corners, [&](Vec3& corner) {
      values_.sharedPoint(corner, near);
      near = corner;
    });
    return near;
  }

  void codeNode(Node& node) {
    Vec3 guess = before_.position;
    values_.ifAny(node.cell, [&](GridCell& cell) {
      values_.nearby(cell.column, lastCell_.column);
      values_.nearby(cell.row, lastCell_.row);
      values_.nearby(cell.layer, 0);
      cell.nudged = values_.flag(cell.nudged);
      lastCell_ = cell;
      const Vec3 up = Frame{graph_.frame.up, 1}.toFile({0, 0, 1});
      const double stride = spacing_ * graph_.frame.unitsPerMetre;
      (up.x != 0 ? guess.y : guess.x) = cell.column * stride;
      (up.z != 0 ? guess.y : guess.z) = cell.row * stride;
    });
    values_.point(node.position, guess);
    values_.numberIfAny(node.size, before_.size);
    if (hasSight_) codeSight(node);
    before_.position = node.position;
    before_.size = node.size;
    if (values_.flag(node.polygon.empty() && node.domain.empty() && node.name.empty() && node.action.empty() &&
                     node.properties.empty() && node.area == before_.area && node.multiplier == before_.multiplier &&
                     node.ground == EdgeType::kWalk && !node.inAir)) {
      node.area = before_.area;
      node.multiplier = before_.multiplier;
      return;
    }
    codeRing(node.polygon, node.position);
    codeRing(node.domain, node.position);
    for (std::string* word : {&node.name, &node.action, &node.area}) values_.text(*word);
    values_.properties(node.properties);
    values_.exact(node.multiplier, 1);
    values_.choice(node.ground, EdgeType::kCrouch);
    node.inAir = values_.flag(node.inAir);
    before_.area = node.area;
    before_.multiplier = node.multiplier;
  }

  void codeSight(Node& node) {
    values_.numberIfAny(node.exposure, before_.exposure);
    before_.exposure = node.exposure;
    std::int64_t end = &node - graph_.nodes.data();
    values_.list(node.sees, [&](NodeRun& run) {
      values_.nearby(run.first, end + 1);
      values_.nearby(run.count, 1);
      end = std::int64_t{run.first} + run.count;
    });
  }

  void codeCover(Cover& cover, Vec3 near) {
    values_.point(cover.position, near);
    values_.point(cover.facing, {});
    values_.number(cover.left, values_.ticks(75));
    values_.number(cover.right, values_.ticks(75));
    values_.choice(cover.height, CoverHeight::kFull);
    cover.looksOver = values_.flag(cover.looksOver);
    for (std::optional<Vec3>* look : {&cover.lookLeft, &cover.lookRight}) {
      values_.ifAny(*look, [&](Vec3& feet) { values_.point(feet, cover.position); });
    }
  }

  void codeEdges() {
    const LatticeIndex lattice(graph_);
    const EdgeFolder folder(graph_);
    const bool folds = values_.flag(folder.folds());
    for (NodeId node = 0; node < graph_.nodes.size(); ++node) {
      FoldedEdges folded = Stream::kReads ? FoldedEdges{} : folder.edgesOf(node, lattice);
      for (std::size_t direction = 0; direction < kForwardNeighbours; ++direction) {
        const NodeId neighbour = lattice.neighbourOf(node, direction);
        if (neighbour == kNoNode) continue;
        values_.ifAny(folded.neighbours.at(direction), [&](Edge& edge) {
          edge.to = neighbour;
          codeMeasures(node, edge);
        });
      }
      NodeId target = node;
      values_.list(folded.others, [&](FoldedEdge& other) {
        codeEdge(node, other, target);
        target = other.edge.to;
      });
      if (Stream::kReads) unfoldEdges(node, std::move(folded), graph_);
    }
    if (Stream::kReads && folds) sortEdges(graph_);
  }

  void codeEdge(NodeId from, FoldedEdge& folded, NodeId lastTarget) {
    Edge& edge = folded.edge;
    folded.bothWays = values_.flag(folded.bothWays);
    if (!folded.bothWays) values_.text(edge.sector);
    values_.nearby(edge.to, lastTarget);
    const bool hasTarget = edge.leavesSector() || edge.to < graph_.nodes.size();
    if (!values_.require(hasTarget, "an edge leads to a node that is not there")) edge.to = from;
    Vec3 last = graph_.nodes[from].position;
    values_.list(edge.vias, [&](Vec3& via) {
      values_.point(via, last);
      last = via;
    });
    if (values_.flag(static_cast<bool>(edge.action))) codeAction(edge.action.edit());
    codeMeasures(from, edge);
  }

  /// Of the route's straight legs, in the last decimal place.
  [[nodiscard]] std::int64_t lengthGuessOf(NodeId from, const Edge& edge) const {
    std::int64_t total = 0;
    Vec3 last = graph_.nodes[from].position;
    const auto add = [&](Vec3 point) {
      std::int64_t squared = 0;
      for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        constexpr std::int64_t kLongest = 1 << 25;  // so that the sum of squares is exact as a double
        const std::int64_t apart = std::min(std::abs(values_.ticks(point.*axis) - values_.ticks(last.*axis)), kLongest);
        squared += apart * apart;
      }
      total += std::llround(std::sqrt(static_cast<double>(squared)));
      last = point;
    };
    std::ranges::for_each(edge.vias, add);
    if (!edge.leavesSector()) add(graph_.nodes[edge.to].position);
    return total;
  }

  void codeMeasures(NodeId from, Edge& edge) {
    const Node& start = graph_.nodes[from];
    const Node& end = edge.leavesSector() ? start : graph_.nodes[edge.to];
    values_.choice(edge.type, kEdgeTypes.back().type);
    values_.number(edge.length, lengthGuessOf(from, edge));
    values_.number(edge.cost, values_.ticks(edge.length * start.multiplier));
    values_.numberIfAny(edge.size, std::min(start.size, end.size));
    values_.numberIfAny(edge.headroom, lastHeadroom_);
    if (hasSight_) values_.numberIfAny(edge.exposure, start.exposure);
    if (edge.headroom) lastHeadroom_ = edge.headroom;
  }

  /// The margin and the width go among them by name, so that they need no new version.
  void codePropertiesOf(Action& action) {
    Properties& named = action.properties;
    if (action.margin) named["navbake.margin"] = formatExact(*action.margin);
    if (const auto& half = action.slide) {
      named["navbake.slide"] = formatExact(half->x) + "," + formatExact(half->y) + "," + formatExact(half->z);
    }
    values_.properties(named);
    if (const auto entry = named.extract("navbake.margin")) action.margin = parseNumber(entry.mapped());
    if (const auto entry = named.extract("navbake.slide")) action.slide = parsePoint(entry.mapped());
  }

  void codeAction(Action& action) {
    values_.text(action.kind);
    values_.text(action.object);
    for (std::optional<Launch>* flight : {&action.launch, &action.bounce}) {
      values_.ifAny(*flight, [&](Launch& launch) {
        values_.point(launch.velocity, {});
        values_.exact(launch.time);
      });
    }
    values_.numberIfAny(action.height, std::nullopt);
    values_.numberIfAny(action.depth, std::nullopt);
    codePropertiesOf(action);
    values_.list(action.obstacles, [&](Obstacle& obstacle) {
      values_.text(obstacle.object);
      for (bool* flag : {&obstacle.open, &obstacle.oneWay, &obstacle.movable}) *flag = values_.flag(*flag);
      values_.ifAny(obstacle.move, [&](Vec3& move) { values_.point(move, {}); });
      values_.properties(obstacle.properties);
    });
    values_.ifAny(action.warp, [&](Transform& warp) {
      for (Vec3& row : warp.rows) values_.point(row, {});
      values_.point(warp.shift, {});
    });
  }

  ValueCoder<Stream>& values_;
  std::uint32_t version_;
  Graph& graph_;
  double spacing_ = 0;  // of a grid, in metres
  bool hasSight_ = false;
  Node before_;
  GridCell lastCell_;
  std::optional<double> lastHeadroom_;
};

template <class Stream>
void codeGraphs(Stream& stream, std::uint32_t version, std::vector<Graph>& graphs) {
  ValueCoder values(stream);
  values.list(graphs, [&](Graph& graph) { SectionCoder(values, version, graph).run(); });
}

}  // namespace

std::string packGraphs(std::vector<Graph> graphs, std::string_view tiles) {
  BitWriter sections;
  codeGraphs(sections, kPackVersion, graphs);
  return withPackHeader(bytesOf(std::uint64_t{sections.bytes().size()}).append(sections.bytes()).append(tiles));
}

Result<std::vector<Graph>> unpackGraphs(std::string_view bytes) {
  const Result<PackHeader> header = readPackHeader(bytes, bytes.size());
  if (!header) return Failure{header.error()};
  if (header->checksum != checksumOf(bytes.substr(kPackHeaderSize))) return Failure{std::string(kWrongChecksum)};
  BitReader reader(bytes.substr(0, static_cast<std::size_t>(header->tilesAt)), header->sectionsAt);
  std::vector<Graph> graphs;
  codeGraphs(reader, header->version, graphs);
  if (reader.hasFailed()) return Failure{reader.fault()};
  if (graphs.empty()) return Failure{"the pack holds no graph"};
  for (const Graph& graph : graphs) {
    if (const auto fault = faultWithin(graph)) return Failure{"the pack is damaged: " + *fault};
  }
  return graphs;
}

}  // namespace navbake
