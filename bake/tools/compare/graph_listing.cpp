#include "bake/tools/compare/graph_listing.h"

#include "bake/core/text.h"
#include "bake/geometry/convex.h"
#include "bake/model/scene.h"

namespace navbake {
namespace {

/// The width of the squares by which ground is listed, in metres. They are wider for a polygon over 4 km across.
constexpr double kListedSquare = 4;

/// Words with spaces between, in which users' text stays on its line.
class ListedLine {
 public:
  ListedLine(const Graph& graph, std::string start) : decimals_(graph.frame.decimals() - 1), text_(std::move(start)) {}

  ListedLine& word(std::string_view text) {
    text_.append(" ").append(text);
    return *this;
  }
  ListedLine& point(Vec3 value) { return word(formatPoint(value, decimals_)); }

  ListedLine& number(const std::string& key, std::optional<double> value) {
    return value ? word(key + "=" + formatNumber(*value, decimals_ - 1)) : *this;
  }
  ListedLine& name(const std::string& key, const std::string& value) {
    return value.empty() ? *this : word(key + "=" + inQuotes(value, value.size()));
  }
  ListedLine& names(const Properties& properties) {
    for (const auto& [key, value] : properties) {
      word(inQuotes(key, key.size()).append("=").append(inQuotes(value, value.size())));
    }
    return *this;
  }
  ListedLine& ground(EdgeType type, double multiplier, const std::string& area) {
    if (type != EdgeType::kWalk) word(nameOf(type));
    return number("multiplier", multiplier == 1 ? std::nullopt : std::optional(multiplier)).name("area", area);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  int decimals_;
  std::string text_;
};

void describeAction(const Action& action, ListedLine& line) {
  line.name("kind", action.kind)
      .name("object", action.object)
      .number("height", action.height)
      .number("margin", action.margin);
  if (action.launch) line.word("launch").point(action.launch->velocity);
  if (action.slide) line.number("width", 2 * length(*action.slide));
  if (action.warp) line.word("warp").point(action.warp->shift);
  line.names(action.properties);
  for (const Obstacle& obstacle : action.obstacles) {
    line.name(obstacle.open ? "open" : "shut", obstacle.object).names(obstacle.properties);
    if (obstacle.oneWay) line.word("one-way");
  }
}

class Lister {
 public:
  explicit Lister(std::span<const Graph> graphs) : graphs_(graphs) {}

  std::vector<std::string> run() && {
    for (const Graph& graph : graphs_) {
      add(begin(graph, "graph")
              .word(graph.method)
              .name("agent", graph.agent.name)
              .name("sector", graph.sector)
              .word(nameOf(graph.frame.up))
              .number("units-per-metre", graph.frame.unitsPerMetre)
              .names(namedValuesOf(graph.agent))
              .names(graph.settings)
              .number("parts", componentsOf(graph).size()));
      for (const Node& node : graph.nodes) addNode(graph, node);
      for (const Border& border : graph.boundary) {
        add(begin(graph, nameOf(border.kind)).point(border.from).point(border.to));
      }
      for (const SurfaceCell& cell : graph.surface) addGround(graph, cell);
      for (const Cover& cover : graph.cover) {
        add(begin(graph, "cover")
                .point(cover.position)
                .word(cover.height == CoverHeight::kLow ? "low" : "full")
                .word("facing")
                .point(cover.facing));
      }
    }
    for (const auto& [square, area] : ground_) {
      if (area >= 0.05) lines_.push_back((square + " square-metres=").append(formatNumber(area, 1)));
    }
    std::ranges::sort(lines_);
    return std::move(lines_);
  }

 private:
  [[nodiscard]] ListedLine begin(const Graph& graph, std::string_view thing) const {
    const std::string section = graph.method + " " + inQuotes(graph.agent.name) + " " + inQuotes(graph.sector) + " ";
    return {graph, (graphs_.size() > 1 ? section : "") + std::string(thing)};
  }
  void add(const ListedLine& line) { lines_.push_back(line.text()); }

  /// Null if its sector is not in the file.
  [[nodiscard]] const Node* targetOf(const Graph& graph, const Edge& edge) const {
    const auto isIt = [&](const Graph& other) {
      return other.sector == edge.sector && other.method == graph.method && other.agent.name == graph.agent.name;
    };
    const auto other = edge.leavesSector() ? std::ranges::find_if(graphs_, isIt) : graphs_.end();
    const std::span<const Node> nodes = other == graphs_.end() ? graph.nodes : other->nodes;
    return (edge.leavesSector() && other == graphs_.end()) || edge.to >= nodes.size() ? nullptr : &nodes[edge.to];
  }

  void addGround(const Graph& graph, SurfaceCell cell) {
    for (Vec3& corner : cell.corners) corner = graph.frame.toWorking(corner);
    if (cell.corners.empty() || !std::ranges::all_of(cell.corners, isWithinWorld)) return;
    const Box2 bounds = plan(boxAround(cell.corners));
    const double width = std::max(kListedSquare, std::exp2(std::ceil(std::log2(length(bounds.hi - bounds.lo) / 1000))));
    const auto squareOf = [&](double at) { return static_cast<std::int64_t>(std::floor(at / width)); };
    for (std::int64_t column = squareOf(bounds.lo.x); column <= squareOf(bounds.hi.x); ++column) {
      for (std::int64_t row = squareOf(bounds.lo.y); row <= squareOf(bounds.hi.y); ++row) {
        const Vec2 lo = Vec2{static_cast<double>(column), static_cast<double>(row)} * width;
        const Box2 square{lo, lo + Vec2{width, width}};
        double area = 0;
        for (std::size_t i = 2; i < cell.corners.size(); ++i) {
          Convex part{plan(cell.corners[0]), plan(cell.corners[i - 1]), plan(cell.corners[i])};
          if (clipToBox(part, square)) area += signedArea(part);
        }
        const Vec3 middle = graph.frame.toFile(atHeight(mix(square.lo, square.hi, 0.5), 0));
        if (area > 0) {
          ground_[begin(graph, "ground").point(middle).ground(cell.ground, cell.multiplier, cell.area).text()] += area;
        }
      }
    }
  }

  void addNode(const Graph& graph, const Node& node) {
    const bool isGround = !node.polygon.empty();
    if (isGround) addGround(graph, {node.polygon, {}, node.ground, node.multiplier, node.area});
    if (!isGround || !node.name.empty()) {
      add(begin(graph, node.inAir ? "air-node" : "node")
              .point(node.position)
              .number("size", node.size)
              .ground(node.ground, node.multiplier, node.area)
              .name("name", node.name)
              .name("action", node.action)
              .names(node.properties)
              .number("exposure", node.exposure));
    }

    for (const Edge& edge : node.edges) {
      const Node* target = targetOf(graph, edge);
      const auto leadsBack = [&](const Edge& back) { return targetOf(graph, back) == &node; };
      const bool isBothWays = target != nullptr && std::ranges::any_of(target->edges, leadsBack);
      const bool isOfPolygons = isGround || (target != nullptr && !target->polygon.empty());
      if (isOfPolygons && isBothWays && isOnFoot(edge.type) && edge.type != EdgeType::kDoor) continue;
      ListedLine line = begin(graph, nameOf(edge.type)).point(node.position).word("to");
      if (target != nullptr) line.point(target->position);
      line.name("sector", edge.sector)
          .number("cost", edge.cost)
          .number("size", edge.size)
          .number("headroom", edge.headroom);
      if (edge.action) describeAction(*edge.action, line);
      add(line);
    }
  }

  std::span<const Graph> graphs_;
  std::vector<std::string> lines_;
  std::map<std::string, double> ground_;  // square metres, by the start of their line
};

}  // namespace

std::vector<std::string> listingOf(std::span<const Graph> graphs) { return Lister(graphs).run(); }

}  // namespace navbake
