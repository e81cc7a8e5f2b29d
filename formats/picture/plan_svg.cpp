#include "formats/picture/plan_svg.h"

#include <algorithm>
#include <array>
#include <set>

#include "bake/core/ring.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

/// Added to the height of the level's own faces, so that the graph is drawn over them all.
constexpr double kUnderAll = -4 * kWorldLimit;

// In pixels.
constexpr double kPanel = 900;
constexpr double kMargin = 20;
constexpr double kHeading = 28;
constexpr double kLegendRow = 22;

std::string_view colourOf(EdgeType type) {
  static constexpr std::array<std::string_view, 15> kColours{"#1f4e9c", "#d9480f", "#7b2fbe", "#8a5a19", "#0b8fb3",
                                                             "#5c677d", "#e6007e", "#c92a2a", "#e8a000", "#087f5b",
                                                             "#5f8f00", "#0050ff", "#00a0a0", "#b000ff", "#000000"};
  return kColours.at(static_cast<std::size_t>(type));
}

std::string_view colourOf(Tag tag) {
  if (tag == Tag::kDoor || tag == Tag::kMovable) return colourOf(EdgeType::kDoor);
  return colourOf(tag == Tag::kLadder ? EdgeType::kLadder : EdgeType::kRope);
}

/// From green for the lowest ground, through sand, to rose for the highest.
std::string groundColour(double share) {
  const Vec3 rgb = share < 0.5 ? mix(Vec3{178, 223, 190}, Vec3{250, 236, 170}, 2 * share)
                               : mix(Vec3{250, 236, 170}, Vec3{245, 183, 170}, 2 * share - 1);
  return "rgb(" + formatPoint(rgb, 0) + ")";
}

std::string number(double value) { return formatNumber(value, 2); }

std::string label(Vec2 at, std::string_view text) {
  return "<text x=\"" + number(at.x) + "\" y=\"" + number(at.y) + "\">" + escapeXml(text) + "</text>\n";
}

/// One graph in its panel.
class Panel {
 public:
  Panel(const Box3& world, double scale, Vec2 corner) : world_(world), scale_(scale), corner_(corner) {}

  void addLevel(const Sector& sector) {
    for (const Triangle& triangle : sector.triangles) {
      const std::array corners{triangle.a, triangle.b, triangle.c};
      const Object& object = sector.objects[triangle.object];
      const Box3 box = triangle.bounds();
      if (!plan(world_).contains(plan(box.lo)) || !plan(world_).contains(plan(box.hi))) continue;
      if (object.tag == Tag::kWater && signedArea(corners) > 0) {
        add(kUnderAll + box.hi.z, shape("polygon", corners, R"(class="water")"));
      } else if (!object.blocks() && object.tag != Tag::kWater && object.tag <= Tag::kMovable) {
        const std::string colour(colourOf(object.tag));
        add(kInfinity,
            shape("polygon", corners,
                  ("fill=\"" + colour).append("\" stroke=\"").append(colour).append(R"(" stroke-width="3")")));
      } else if (object.blocks() && signedArea(corners) > 0 && box.size().z < 1) {
        add(kUnderAll + box.hi.z, shape("polygon", corners, R"(class="level")"));
      }
    }
  }

  void addGraph(const Graph& graph) {
    // Lines are drawn as if half the agent's height up: over their own floor, and under the next.
    const double lift = graph.agent.height / 2;
    for (const auto& [from, to, kind] : graph.boundary) {
      add(std::max(from.z, to.z) + lift,
          shape("polyline", std::array{from, to}, "class=\"" + std::string(nameOf(kind)) + "\""));
    }
    const double radius = std::clamp(scale_ * 0.11, 0.8, 3.0);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      if (const auto& area = node.polygon.empty() ? node.domain : node.polygon; !area.empty()) {
        const double share = (node.position.z - world_.lo.z) / std::max(world_.size().z, 2.0);
        add(node.position.z, shape("polygon", area, R"(class="area" fill=")" + groundColour(share) + "\""));
      }
      for (const Edge& edge : node.edges) {
        if (edge.leavesSector() || (edge.to < id && reverseOf(graph, id, edge))) continue;
        const std::vector<Vec3> route = routeOf(graph, node, edge);
        add(boxAround(route).hi.z + lift,
            shape("polyline", route, "class=\"edge " + std::string(nameOf(edge.type)) + "\""));
        if (!isOnFoot(edge.type)) addArrowhead(route, edge.type, boxAround(route).hi.z + 2 * lift);
      }
      const Vec2 at = onPage(node.position);
      add(node.position.z + lift * 1.5,
          "<circle cx=\"" + number(at.x) + "\" cy=\"" + number(at.y) + "\" r=\"" + number(radius) + "\"><title>node " +
              std::to_string(id) + (node.name.empty() ? "" : ": " + escapeXml(node.name)) + "</title></circle>\n");
    }
  }

  void write(const TextSink& sink) {
    std::ranges::stable_sort(items_, {}, &std::pair<double, std::string>::first);
    std::string text;
    for (const auto& item : items_) text += item.second;
    sink(text);
  }

 private:
  [[nodiscard]] Vec2 onPage(Vec3 p) const { return corner_ + Vec2{p.x - world_.lo.x, world_.hi.y - p.y} * scale_; }

  template <class Points>
  [[nodiscard]] std::string shape(std::string_view element, const Points& points, std::string_view style) const {
    std::string text = "<" + std::string(element) + " " + std::string(style) + " points=\"";
    for (const Vec3 point : points) text += number(onPage(point).x) + "," + number(onPage(point).y) + " ";
    text.back() = '"';
    return text + "/>\n";
  }

  /// At the end of a link, pointing the way that it goes.
  void addArrowhead(const std::vector<Vec3>& route, EdgeType type, double height) {
    constexpr double kSize = 7;  // pixels
    const Vec3 back = atHeight(normalized(plan(route.front() - route.back())), 0) * (kSize / scale_);
    const Vec3 side = atHeight(leftOf(plan(back)), 0) * 0.4;
    const std::array head{route.back() + back + side, route.back(), route.back() + back - side};
    add(height, shape("polyline", head, "class=\"head " + std::string(nameOf(type)) + "\""));
  }

  void add(double height, std::string text) { items_.emplace_back(height, std::move(text)); }

  Box3 world_;
  double scale_;  // pixels a metre
  Vec2 corner_;
  std::vector<std::pair<double, std::string>> items_;
};

std::set<EdgeType> typesIn(std::span<const Graph> graphs) {
  std::set<EdgeType> types;
  for (const Graph& graph : graphs) {
    for (const Node& node : graph.nodes) {
      for (const Edge& edge : node.edges) types.insert(edge.type);
    }
  }
  return types;
}

std::string styleFor(const std::set<EdgeType>& types) {
  std::string style = R"(<style>
text{font:14px sans-serif;fill:#212529}
polyline{fill:none;stroke-linecap:round}
polygon{stroke-linejoin:round}
circle{fill:#212529}
.level{fill:#e9ecef;stroke:#e9ecef;stroke-width:.5}
.water{fill:#a5d8ff;stroke:#a5d8ff;stroke-width:.5}
.area{stroke:#fff;stroke-width:.8}
.wall{stroke:#212529;stroke-width:1.6}
.ledge{stroke:#868e96;stroke-width:1.2}
.edge{stroke-width:1.1}
.head{stroke-width:2}
)";
  for (const EdgeType type : types) {
    style.append(".").append(nameOf(type)).append("{stroke:").append(colourOf(type)) += '}';
  }
  return style + "</style>\n";
}

/// A sample of each kind of line, and a bar of a round length. Moves `at` down to the last row.
std::string legendFor(const std::set<EdgeType>& types, double scale, double width, Vec2& at) {
  std::string text;
  const auto entry = [&](std::string_view style, const std::string& name, double size) {
    const double needed = size + 24 + 8 * static_cast<double>(name.size());
    if (at.x + needed > width) at = {kMargin, at.y + kLegendRow};
    text += "<polyline class=\"" + std::string(style) + R"(" style="stroke-width:3" points=")" + number(at.x) + "," +
            number(at.y) + " " + number(at.x + size) + "," + number(at.y) + "\"/>" +
            label(at + Vec2{size + 6, 5}, name);
    at.x += needed;
  };
  const double metres = std::pow(10, std::floor(std::log10(250 / scale)));
  entry("wall", formatNumber(metres) + " m", metres * scale);
  for (const BorderKind kind : {BorderKind::kWall, BorderKind::kLedge}) {
    entry(nameOf(kind), std::string(nameOf(kind)), 22);
  }
  for (const EdgeType type : types) entry(nameOf(type), std::string(nameOf(type)), 22);
  return text;
}

}  // namespace

void writePlanSvg(std::span<const Graph> graphs, const Scene* level, const TextSink& sink) {
  std::vector<Graph> working;
  Box3 world;
  for (const Graph& graph : graphs) {
    const Box3 bounds = boundsOf(working.emplace_back(inFrame(graph, kWorkingFrame)));
    if (bounds.empty()) continue;
    world.add(bounds.lo);
    world.add(bounds.hi);
    for (const Border& border : working.back().boundary) {
      for (const Vec3 end : {border.from, border.to}) world.add(end);
    }
  }
  if (world.empty()) world.add({});
  world = column(plan(world).grown(0.5), world.lo.z, world.hi.z);

  const double scale = kPanel / std::max(world.size().x, world.size().y);
  const Vec2 cell{std::max(world.size().x * scale, 480.0) + kMargin, world.size().y * scale + kHeading + kMargin};
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(working.size()))));
  const auto cornerOf = [&](std::size_t panel) {
    const std::size_t row = panel / columns;
    return Vec2{kMargin + cell.x * static_cast<double>(panel % columns), kMargin + cell.y * static_cast<double>(row)};
  };
  const double width = kMargin + cell.x * static_cast<double>(columns);
  const std::set<EdgeType> types = typesIn(graphs);
  Vec2 legendAt{kMargin, (working.empty() ? 0 : cornerOf(working.size() - 1).y) + cell.y};
  const std::string legend = legendFor(types, scale, width, legendAt);

  const std::string height = formatNumber(legendAt.y + kMargin, 0);
  sink(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + formatNumber(width, 0) + "\" height=\"" + height +
       "\" viewBox=\"0 0 " + formatNumber(width, 0) + " " + height + "\">\n" + styleFor(types) +
       "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  for (std::size_t i = 0; i < working.size(); ++i) {
    const Graph& graph = working[i];
    sink(label(cornerOf(i) + Vec2{0, 12}, graph.method + ", sector " + graph.sector + ", agent " + graph.agent.name +
                                              ": " + countOf(graph.nodes.size(), "node") + ", " +
                                              countOf(edgeCount(graph), "edge")));
    Panel panel(world, scale, cornerOf(i) + Vec2{0, kHeading});
    if (level != nullptr) {
      for (const Sector& sector : level->sectors) {
        if (sector.name == graph.sector || level->sectors.size() == 1) panel.addLevel(sector);
      }
    }
    panel.addGraph(graph);
    panel.write(sink);
  }
  sink(legend + "</svg>\n");
}

}  // namespace navbake
