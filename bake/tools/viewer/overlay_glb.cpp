#include "bake/tools/viewer/overlay_glb.h"

#include "bake/core/lists.h"
#include "bake/core/ring.h"
#include "bake/tools/viewer/colours.h"
#include "bake/tools/viewer/routes.h"
#include "formats/gltf/write_glb.h"

namespace navbake {
namespace {

/// Over the ground, so that nothing flickers. In metres.
constexpr double kOverlayLift = 0.03;

using Shape = std::vector<Vec3>;  // corners of triangles, or ends of lines

/// A rod of three faces, since many engines import no lines. It narrows to a point if `tipWidth` is 0.
void addRod(Shape& shape, Vec3 from, Vec3 to, double width, double tipWidth) {
  const Vec3 along = normalized(to - from);
  const Vec3 side = normalized(cross(along, std::abs(along.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  const Vec3 up = cross(side, along);
  const std::array spokes{up, side * 0.87 - up * 0.5, side * -0.87 - up * 0.5};
  for (std::size_t i = 0; i < 3 && from != to; ++i) {
    const Vec3 one = spokes.at(i);
    const Vec3 next = spokes.at(nextIndex(i, 3));
    shape.insert(shape.end(), {from + one * width, from + next * width, to + next * tipWidth});
    if (tipWidth > 0) shape.insert(shape.end(), {from + one * width, to + next * tipWidth, to + one * tipWidth});
  }
}

class GlbWriter {
 public:
  void addSection(const Graph& graph, const RouteBook& routes) {
    children_ = Json::array();
    Shape ground;
    Shape domains;
    Shape nodes;
    std::map<EdgeType, Shape> edges;
    const auto addFan = [&](const std::vector<Vec3>& ring) {
      for (std::size_t i = 2; i < ring.size(); ++i) ground.insert(ground.end(), {ring[0], ring[i - 1], ring[i]});
    };
    for (const SurfaceCell& cell : graph.surface) addFan(cell.corners);
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node& node = graph.nodes[id];
      addFan(node.polygon);
      for (std::size_t i = 0; i < node.domain.size(); ++i) {
        domains.insert(domains.end(), {node.domain[i], node.domain[nextIndex(i, node.domain.size())]});
      }
      addRod(nodes, node.position, raised(node.position, 0.15), 0.07, 0);
      for (const Edge& edge : node.edges) {
        const bool twoWay = reverseOf(graph, id, edge).has_value();
        if (!twoWay || edge.to > id) addEdge(edges[edge.type], routes.pointsOf(graph, node, edge), edge.type, twoWay);
      }
    }
    addMesh("ground", ground, "#b2dfbe", 0.6);
    Shape cover;
    for (const Cover& spot : graph.cover) {
      const Vec3 eye = raised(
          spot.position, spot.height == CoverHeight::kLow ? graph.agent.crouchedEyeHeight() : graph.agent.eyeHeight());
      addRod(cover, spot.position, eye, 0.02, 0.02);
      addRod(cover, eye, eye + spot.facing * graph.agent.radius, 0.08, 0);
    }
    addMesh("cover", cover, kCoverColour);
    addMesh("domains", domains, "#ffffff", 1, GlbFile::kLines);
    addMesh("nodes", nodes, "#212529");
    for (const auto& [type, shape] : edges) addMesh(std::string(nameOf(type)), shape, infoOf(type).colour);
    for (const BorderKind kind : {BorderKind::kWall, BorderKind::kLedge}) {
      Shape borders;
      for (const Border& border : graph.boundary) {
        if (border.kind == kind) addRod(borders, border.from, border.to, 0.015, 0.015);
      }
      addMesh(std::string(nameOf(kind)) + 's', borders, kind == BorderKind::kWall ? "#212529" : "#868e96");
    }
    roots_.push_back(json_["nodes"].size());
    Json& root =
        json_["nodes"].emplace_back(Json{{"name", graph.sector + " " + graph.method + " " + graph.agent.name}});
    if (!children_.empty()) root["children"] = children_;
  }

  std::string finish() && {
    if (json_.contains("materials")) json_["extensionsUsed"] = {"KHR_materials_unlit"};
    return std::move(file_).finish(roots_);
  }

 private:
  static void addEdge(Shape& shape, const std::vector<Vec3>& points, EdgeType type, bool twoWay) {
    const double width = isOnFoot(type) ? 0.012 : 0.03;
    for (std::size_t i = 1; i < points.size(); ++i) addRod(shape, points[i - 1], points[i], width, width);
    if (twoWay || points.size() < 2) return;
    addRod(shape, points.back() + normalized(points[points.size() - 2] - points.back()) * 0.25, points.back(), 0.1, 0);
  }

  void addMesh(const std::string& name, Shape shape, std::string_view colour, double opacity = 1,
               int mode = GlbFile::kTriangles) {
    if (shape.empty()) return;
    for (Vec3& point : shape) point = raised(point, kOverlayLift);
    const auto linear = [&](std::size_t at) {
      return std::pow(std::stoi(std::string(colour.substr(at, 2)), nullptr, 16) / 255.0, 2.2);
    };
    const std::size_t number = json_["meshes"].size();

    json_["materials"].push_back(
        {{"name", "navbake " + name},
         {"pbrMetallicRoughness",
          {{"baseColorFactor", {linear(1), linear(3), linear(5), opacity}}, {"metallicFactor", 0}}},
         {"alphaMode", opacity < 1 ? "BLEND" : "OPAQUE"},
         {"doubleSided", true},
         {"extensions", {{"KHR_materials_unlit", Json::object()}}}});
    const Json primitive{{"attributes", {{"POSITION", file_.addPoints(shape)}}}, {"mode", mode}, {"material", number}};
    json_["meshes"].push_back({{"name", name}, {"primitives", Json::array({primitive})}});
    children_.push_back(json_["nodes"].size());
    json_["nodes"].push_back({{"name", name}, {"mesh", number}});
  }

  GlbFile file_;
  Json& json_ = file_.json;
  Json children_;
  Json roots_ = Json::array();
};

}  // namespace

std::string overlayAsGlb(std::span<const Graph> graphs) {
  const auto working = listOf(graphs, [&](const Graph& graph) { return inFrame(graph, kWorkingFrame); });
  const RouteBook routes(working);
  GlbWriter writer;
  for (const Graph& graph : working) writer.addSection(graph, routes);
  return std::move(writer).finish();
}

}  // namespace navbake
