#include "bake/tools/viewer/plan_svg.h"

#include <algorithm>
#include <array>
#include <set>

#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/tools/viewer/colours.h"
#include "bake/tools/viewer/floors.h"

namespace navbake {
namespace {

/// Added to the height of the level's own faces, so that the graph is drawn over them all.
constexpr double kUnderAll = -4 * kWorldLimit;

// In pixels.
constexpr double kPanel = 900;
constexpr double kMargin = 20;
constexpr double kHeading = 28;
constexpr double kLegendRow = 22;

std::string_view colourOfTag(Tag tag) {
  if (tag == Tag::kDoor || tag == Tag::kMovable) return infoOf(EdgeType::kDoor).colour;
  return infoOf(tag == Tag::kLadder ? EdgeType::kLadder : EdgeType::kRope).colour;
}

std::string groundColour(double share) { return "rgb(" + formatPoint(groundColourAt(share), 0) + ")"; }

std::string number(double value) { return formatNumber(value, 2); }

std::string label(Vec2 at, std::string_view text) {
  return "<text x=\"" + number(at.x) + "\" y=\"" + number(at.y) + "\">" + escapeXml(text) + "</text>\n";
}

/// The part of a graph that one panel shows.
struct Storey {
  const Graph* graph = nullptr;
  double bottom = -kInfinity;
  double top = kInfinity;
  std::string name;

  [[nodiscard]] bool holds(double height) const { return height >= bottom && height < top; }
};

std::vector<Storey> storeysOf(std::span<const Graph> graphs, const Frame& frame, Floors floors) {
  std::vector<Storey> storeys;
  const auto text = [&](double height) {
    const Vec3 point = frame.toFile({0, 0, height});
    return formatNumber(point.x + point.y + point.z, 2);
  };
  for (const Graph& graph : graphs) {
    std::vector<double> cuts = floors == Floors::kApart ? heightsBetweenFloors(graph) : std::vector<double>();
    cuts.push_back(kInfinity);
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      Storey& storey = storeys.emplace_back(Storey{&graph, i == 0 ? -kInfinity : cuts[i - 1], cuts[i]});
      if (cuts.size() == 1) continue;
      storey.name = ", floor " + std::to_string(i + 1);
      storey.name.append(i == 0 ? " (under " : " (from ").append(text(i == 0 ? storey.top : storey.bottom)) += ')';
    }
  }
  return storeys;
}

/// One storey in its panel.
class Panel {
 public:
  Panel(const Storey& storey, const Box3& world, double scale, Vec2 corner)
      : storey_(storey), world_(world), scale_(scale), corner_(corner) {}

  void addLevel(const Sector& sector) {
    for (const Triangle& triangle : sector.triangles) {
      const std::array corners{triangle.a, triangle.b, triangle.c};
      const Object& object = sector.objects[triangle.object];
      const Box3 box = triangle.bounds();
      if (!plan(world_).contains(plan(box.lo)) || !plan(world_).contains(plan(box.hi))) continue;
      if (box.lo.z >= storey_.top || (box.hi.z < storey_.bottom && !object.blocks())) continue;
      if (object.tag == Tag::kWater && signedArea(corners) > 0) {
        add(kUnderAll + box.hi.z, shape("polygon", corners, R"(class="water")"));
      } else if (!object.blocks() && object.tag != Tag::kWater && object.tag <= Tag::kMovable) {
        const std::string colour(colourOfTag(object.tag));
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
      if (!storey_.holds(from.z) && !storey_.holds(to.z)) continue;
      add(std::max(from.z, to.z) + lift,
          shape("polyline", std::array{from, to}, "class=\"" + std::string(nameOf(kind)) + "\""));
    }
    for (const SurfaceCell& cell : graph.surface) addGround(cell.corners, meanCorner(cell.corners).z, "ground", -lift);
    for (const Cover& cover : graph.cover) {
      const Vec3 middle = cover.position + cover.facing * (graph.agent.radius / 2);
      const Vec3 half = atHeight(leftOf(plan(cover.facing)), 0) * (graph.agent.radius / 2);
      if (!storey_.holds(middle.z)) continue;
      add(middle.z + lift, shape("polyline", std::array{middle - half, middle + half},
                                 cover.height == CoverHeight::kLow ? R"(class="cover low")" : R"(class="cover")"));
    }
    const double radius = std::clamp(scale_ * 0.11, 0.8, 3.0);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      if (const auto& area = node.polygon.empty() ? node.domain : node.polygon; !area.empty()) {
        addGround(area, node.position.z, "area", 0);
      }
      for (const Edge& edge : node.edges) {
        if (edge.leavesSector() || (edge.to < id && reverseOf(graph, id, edge))) continue;
        if (!storey_.holds(node.position.z) && !storey_.holds(graph.nodes[edge.to].position.z)) continue;
        const std::vector<Vec3> route = routeOf(graph, node, edge);
        add(boxAround(route).hi.z + lift,
            shape("polyline", route, "class=\"edge " + std::string(nameOf(edge.type)) + "\""));
        if (!isOnFoot(edge.type)) addArrowhead(route, edge.type, boxAround(route).hi.z + 2 * lift);
      }
      if (!storey_.holds(node.position.z)) continue;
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

  /// Ground of a lower storey is drawn in grey, to give bearings.
  void addGround(const std::vector<Vec3>& ring, double height, const std::string& style, double lift) {
    if (height >= storey_.top) return;
    const std::string colour = groundColour((height - world_.lo.z) / std::max(world_.size().z, 2.0));
    add(height + lift,
        shape("polygon", ring,
              height < storey_.bottom ? R"(class="level")"
                                      : "class=\"" + style + "\" fill=\"" + colour + "\" color=\"" + colour + "\""));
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

  const Storey& storey_;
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
.plan text{font:14px sans-serif;fill:#212529}
.plan polyline{fill:none;stroke-linecap:round}
polygon{stroke-linejoin:round}
circle{fill:#212529}
.level{fill:#e9ecef;stroke:#e9ecef;stroke-width:.5}
.water{fill:#a5d8ff;stroke:#a5d8ff;stroke-width:.5}
.ground{stroke:currentColor;stroke-width:.5}
.area{stroke:#fff;stroke-width:.8}
.wall{stroke:#212529;stroke-width:1.6}
.ledge{stroke:#868e96;stroke-width:1.2}
.low{opacity:.45}
.edge{stroke-width:1.1}
.head{stroke-width:2}
)";
  style.append(".cover{stroke-width:2.5;stroke:").append(kCoverColour) += '}';
  for (const EdgeType type : types) {
    style.append(".").append(nameOf(type)).append("{stroke:").append(infoOf(type).colour) += '}';
  }
  return style + "</style>\n";
}

/// A sample of each kind of line, and a bar of a round length. Moves `at` down to the last row.
std::string legendFor(const std::set<EdgeType>& types, bool hasCover, double scale, double width, Vec2& at) {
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
  if (hasCover) {
    entry("cover", "full cover", 10);
    entry("cover low", "low cover", 10);
  }
  for (const EdgeType type : types) entry(nameOf(type), std::string(nameOf(type)), 22);
  return text;
}

}  // namespace

void writePlanSvg(std::span<const Graph> graphs, const Scene* level, const TextSink& sink, Floors floors) {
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

  const std::vector<Storey> storeys = storeysOf(working, graphs.empty() ? Frame{} : graphs[0].frame, floors);
  const double scale = kPanel / std::max(world.size().x, world.size().y);
  const Vec2 cell{std::max(world.size().x * scale, 480.0) + kMargin, world.size().y * scale + kHeading + kMargin};
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(storeys.size()))));
  const auto cornerOf = [&](std::size_t panel) {
    const std::size_t row = panel / columns;
    return Vec2{kMargin + cell.x * static_cast<double>(panel % columns), kMargin + cell.y * static_cast<double>(row)};
  };
  const double width = kMargin + cell.x * static_cast<double>(columns);
  const std::set<EdgeType> types = typesIn(graphs);
  Vec2 legendAt{kMargin, (storeys.empty() ? 0 : cornerOf(storeys.size() - 1).y) + cell.y};
  const std::string legend =
      legendFor(types, std::ranges::any_of(graphs, [](const Graph& graph) { return !graph.cover.empty(); }), scale,
                width, legendAt);

  const std::string height = formatNumber(legendAt.y + kMargin, 0);
  sink(R"(<svg class="plan" xmlns="http://www.w3.org/2000/svg" width=")" + formatNumber(width, 0) + "\" height=\"" +
       height + "\" viewBox=\"0 0 " + formatNumber(width, 0) + " " + height + "\">\n" + styleFor(types) +
       "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  for (std::size_t i = 0; i < storeys.size(); ++i) {
    const Graph& graph = *storeys[i].graph;
    sink(label(cornerOf(i) + Vec2{0, 12}, graph.method + ", sector " + graph.sector + ", agent " + graph.agent.name +
                                              ": " + countOf(graph.nodes.size(), "node") + ", " +
                                              countOf(edgeCount(graph), "edge") + storeys[i].name));
    Panel panel(storeys[i], world, scale, cornerOf(i) + Vec2{0, kHeading});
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
