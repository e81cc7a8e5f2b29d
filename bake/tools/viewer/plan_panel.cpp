#include "bake/tools/viewer/plan_panel.h"

#include <algorithm>
#include <array>

#include "bake/core/lists.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/tools/viewer/routes.h"
#include "bake/tools/viewer/svg_text.h"

namespace navbake {
namespace {

/// Added to the height of the level's own faces, so that the graph is drawn over them all.
constexpr double kUnderAll = -4 * kWorldLimit;

// In pixels.
constexpr double kScaleBarRow = 24;
constexpr double kLeastWidth = 200;

std::string_view fixtureOf(Tag tag) { return nameOf(tag == Tag::kMovable ? Tag::kDoor : tag); }

/// One storey in its panel.
class Panel {
 public:
  Panel(const Storey& storey, double scale, PlanLegend& legend) : storey_(storey), scale_(scale), legend_(legend) {}

  void addLevel(const Sector& sector) {
    for (const Triangle& triangle : sector.triangles) {
      const std::array corners{triangle.a, triangle.b, triangle.c};
      const Object& object = sector.objects[triangle.object];
      const Box3 box = triangle.bounds();
      if (!storey_.space.contains(plan(box.lo)) || !storey_.space.contains(plan(box.hi))) continue;
      if (box.lo.z >= storey_.top || (box.hi.z < storey_.bottom && !object.blocks())) continue;
      if (object.tag == Tag::kWater && signedArea(corners) > 0) {
        addShape(kUnderAll + box.hi.z, "polygon", corners, "water");
      } else if (!object.blocks() && object.tag != Tag::kWater && object.tag <= Tag::kMovable) {
        addShape(kInfinity, "polygon", corners, "fixture " + std::string(fixtureOf(object.tag)));
      } else if (object.blocks() && signedArea(corners) > 0 && box.size().z < 1) {
        addShape(kUnderAll + box.hi.z, "polygon", corners, "level");
      }
    }
  }

  void addGraph(const Graph& graph, const RouteBook& routes) {
    // Lines are drawn as if half the agent's height up: over their own floor, and under the next.
    const double lift = graph.agent.height / 2;
    for (const auto& [from, to, kind] : graph.boundary) {
      if (!storey_.holds(from.z) && !storey_.holds(to.z)) continue;
      addShape(std::max(from.z, to.z) + lift, "polyline", std::array{from, to}, std::string(nameOf(kind)));
    }
    for (const SurfaceCell& cell : graph.surface) addGround(cell.corners, meanCorner(cell.corners).z, "ground", -lift);
    for (const Cover& cover : graph.cover) {
      const Vec3 middle = cover.position + cover.facing * (graph.agent.radius / 2);
      const Vec3 half = atHeight(leftOf(plan(cover.facing)), 0) * (graph.agent.radius / 2);
      if (!storey_.holds(middle.z)) continue;
      addShape(middle.z + lift, "polyline", std::array{middle - half, middle + half},
               cover.height == CoverHeight::kLow ? "cover low" : "cover");
    }
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      if (const auto& area = node.polygon.empty() ? node.domain : node.polygon; !area.empty()) {
        addGround(area, node.position.z, "area", 0);
      }
      for (const Edge& edge : node.edges) {
        if (!edge.leavesSector() && edge.to < id && reverseOf(graph, id, edge)) continue;
        addEdge(routes.pointsOf(graph, node, edge), edge.type, lift);
      }
      if (storey_.holds(node.position.z)) addNode(graph, id, node.position.z + lift * 1.5);
    }
  }

  /// With the higher over the lower.
  std::string shapes() && {
    std::ranges::stable_sort(items_, {}, &std::pair<double, std::string>::first);
    std::string text;
    for (const auto& item : items_) text += item.second;
    return text;
  }

 private:
  [[nodiscard]] Vec2 onPage(Vec3 p) const { return Vec2{p.x - storey_.area.lo.x, storey_.area.hi.y - p.y} * scale_; }

  void addShape(double height, std::string_view element, std::span<const Vec3> points, const std::string& style,
                const std::string& attributes = "") {
    if (!storey_.area.touches(plan(boxAround(points)))) return;
    const auto placed = listOf(points, [&](Vec3 point) { return onPage(point); });
    items_.emplace_back(height, svgShape(element, placed, "class=\"" + style + "\"" + attributes));
    legend_.note(style);
  }

  /// Ground of a lower storey is drawn in grey, to give bearings.
  void addGround(std::span<const Vec3> ring, double height, const std::string& style, double lift) {
    if (height < storey_.bottom) {
      addShape(kUnderAll / 2 + height, "polygon", ring, "below");
    } else if (height < storey_.top) {
      const std::string colour = legend_.colourAt(height);
      addShape(height + lift, "polygon", ring, style, " fill=\"" + colour + "\" color=\"" + colour + "\"");
    }
  }

  void addEdge(std::span<const Vec3> route, EdgeType type, double lift) {
    if (route.empty() || (!storey_.holds(route.front().z) && !storey_.holds(route.back().z))) return;
    const double height = boxAround(route).hi.z + lift;
    addShape(height, "polyline", route, "edge " + std::string(nameOf(type)));
    if (isOnFoot(type)) return;
    constexpr double kArrowhead = 7;  // pixels
    const Vec3 back = atHeight(normalized(plan(route.front() - route.back())), 0) * (kArrowhead / scale_);
    const Vec3 side = atHeight(leftOf(plan(back)), 0) * 0.4;
    addShape(height + lift, "polyline",
             std::array{route.back() + back + side, route.back(), route.back() + back - side},
             "head " + std::string(nameOf(type)));
  }

  void addNode(const Graph& graph, NodeId id, double height) {
    const Node& node = graph.nodes[id];
    const Vec2 at = onPage(node.position);
    std::string tip = "node " + std::to_string(id);
    if (storey_.sectors.size() > 1) tip += " in " + graph.sector;
    if (!node.name.empty()) tip += ": " + node.name;
    items_.emplace_back(height, svgDot(at, std::clamp(scale_ * 0.11, 0.8, 3.0), tip));
  }

  const Storey& storey_;
  double scale_;  // pixels a metre
  PlanLegend& legend_;
  std::vector<std::pair<double, std::string>> items_;
};

/// A bar of a round length, with its left end at `at`.
std::string scaleBar(double scale, Vec2 at) {
  constexpr double kLongest = 130;  // pixels
  const double power = std::pow(10, std::floor(std::log10(kLongest / scale)));
  const double metres = 5 * power * scale <= kLongest ? 5 * power : power;
  const Vec2 end = at + Vec2{metres * scale, 0};
  const Vec2 tick{0, -5};
  return svgShape("polyline", std::array{at + tick, at, end, end + tick}, R"(class="scale")") +
         svgLabel(end + Vec2{6, 2}, formatNumber(metres) + " m");
}

}  // namespace

Drawing drawPanel(const Storey& storey, std::span<const Graph> sectors, const Scene* level, double side,
                  PlanLegend& legend) {
  const double scale = side / std::max(storey.area.size().x, storey.area.size().y);
  const RouteBook routes(sectors);
  Panel panel(storey, scale, legend);
  for (const Sector& sector : level == nullptr ? std::span<const Sector>() : level->sectors) {
    const auto isShown = [&](const std::string& name) { return storey.sectors.contains(name); };
    if (level->sectors.size() == 1 || isShown(sector.name) || std::ranges::any_of(sector.subsectors, isShown)) {
      panel.addLevel(sector);
    }
  }
  for (const Graph& graph : sectors) {
    if (storey.sectors.contains(graph.sector)) panel.addGraph(graph, routes);
  }
  const Vec2 picture = storey.area.size() * scale;
  // An svg element within another cuts off what reaches beyond it.
  return {{std::max(picture.x, kLeastWidth), picture.y + kScaleBarRow},
          "<svg " + svgSize(picture) + ">\n" + std::move(panel).shapes() + "</svg>\n" +
              scaleBar(scale, {1, picture.y + kScaleBarRow - 6})};
}

}  // namespace navbake
