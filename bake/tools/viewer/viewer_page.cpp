#include "bake/tools/viewer/viewer_page.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "bake/core/bytes.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/model/graph_faults.h"
#include "bake/model/object_label.h"
#include "bake/runtime/tiles/tile_bytes.h"
#include "bake/tools/viewer/routes.h"
#include "formats/file/json.h"
#include "formats/graph/pack.h"

namespace navbake {
namespace {

double inTenthsOfMillimetres(double metres) { return std::round(metres * 1e4) / 1e4 + 0.0; }

Json flatOf(std::span<const Vec3> points) {
  Json flat = Json::array();
  for (const Vec3 point : points) {
    for (const double value : {point.x, point.y, point.z}) flat.push_back(inTenthsOfMillimetres(value));
  }
  return flat;
}

std::string base64Of(const std::string& bytes) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<const char*, 6, 8>>;
  return std::string(Digits(bytes.data()), Digits(bytes.data() + bytes.size())).append((3 - bytes.size() % 3) % 3, '=');
}

/// Of the coordinates as little-endian floats.
std::string base64Of(std::span<const Vec3> points) {
  ByteWriter out;
  for (const auto [x, y, z] : points) out.put(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z));
  return base64Of(out.bytes);
}

Json jsonOfSector(const Sector& sector) {
  std::vector<std::vector<Vec3>> corners(sector.objects.size());
  for (const auto& [a, b, c, object, place] : sector.triangles) {
    corners[object].insert(corners[object].end(), {a, b, c});
  }
  Json objects = Json::array();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Object& object = sector.objects[i];
    if (corners[i].empty() || object.tag == Tag::kLod || object.tag == Tag::kSky) continue;  // they would hide the rest
    objects.push_back({{"name", labelOf(object)},
                       {"tag", object.blocks() ? "" : nameOf(object.tag)},
                       {"solid", object.blocks()},
                       {"triangles", base64Of(corners[i])}});
  }
  return {{"sector", sector.name}, {"objects", objects}};
}

/// Rows for a card, as they stand in the file.
Json rowsOf(const Node& node) {
  Json rows = Json::object();
  for (const auto& [key, text] :
       {std::pair("name", node.name), std::pair("action", node.action), std::pair("area", node.area)}) {
    if (!text.empty()) rows[key] = text;
  }
  if (node.ground != EdgeType::kWalk) rows["ground"] = nameOf(node.ground);
  if (node.cell) rows["cell"] = std::to_string(node.cell->column) + "," + std::to_string(node.cell->row);
  for (const auto& [key, text] : node.properties) rows["property " + key] = text;
  return rows;
}

Json rowsOf(const Edge& edge) {
  Json rows = Json::object();
  if (edge.headroom) rows["headroom"] = formatNumber(*edge.headroom);
  if (!edge.action) return rows;
  const Action& action = *edge.action;
  if (!action.kind.empty()) rows["kind"] = action.kind;
  if (!action.object.empty()) rows["object"] = action.object;
  const auto inWords = [](const Launch& arc) {
    return formatPoint(arc.velocity) + " for " + formatNumber(arc.time) + " s";
  };
  if (action.launch) rows["launch"] = inWords(*action.launch);
  if (action.bounce) rows["bounce"] = inWords(*action.bounce);
  if (action.height) rows["height"] = formatNumber(*action.height);
  if (action.depth) rows["depth"] = formatNumber(*action.depth);
  if (action.margin) rows["margin"] = formatNumber(*action.margin);
  if (action.slide) rows["width"] = formatNumber(2 * length(*action.slide));
  if (action.warp) rows["warp"] = "shift " + formatPoint(action.warp->shift);
  for (const auto& [key, text] : action.properties) rows["property " + key] = text;
  for (const Obstacle& obstacle : action.obstacles) {
    std::string state = obstacle.open ? "open" : "closed";
    if (obstacle.oneWay) state += ", one way";
    if (obstacle.move) state.append(", moves by ") += formatPoint(*obstacle.move);
    for (const auto& [key, text] : obstacle.properties) state.append(", ").append(key).append(" ") += text;
    rows["obstacle " + obstacle.object] = state;
  }
  return rows;
}

/// Tiles make a pack much larger, and are needed only for the page to keep its paths out of hidden sectors.
std::string packOf(std::span<const Graph> graphs) {
  const std::vector<std::span<const Graph>> levels = levelsOf(graphs);
  const bool needsTiles = levels.size() < graphs.size() &&
                          std::ranges::none_of(levels, [](auto level) { return faultIn(level).has_value(); });
  return packGraphs({graphs.begin(), graphs.end()}, needsTiles ? runtime::packTiles(levels, kWorldLimit) : "");
}

class PageWriter {
 public:
  PageWriter(const ViewerContents& contents, const TextSink& sink)
      : contents_(contents), sink_(sink), routes_(contents.graphs) {}

  void run() {
    const Frame& frame = contents_.graphs[0].frame;
    const Transform toFile = Transform::of([&](Vec3 p) { return frame.toFile(p); });
    Json matrix = Json::array();
    for (const Vec3 row : toFile.rows) matrix.insert(matrix.end(), {row.x, row.y, row.z});
    open({{"title", contents_.title},
          {"frame", {{"up", nameOf(frame.up)}, {"unitsPerMetre", frame.unitsPerMetre}, {"toFile", matrix}}}});
    list("level", contents_.level == nullptr ? std::span<const Sector>() : contents_.level->sectors,
         [&](const Sector& sector) { write(jsonOfSector(sector)); });
    list("graphs", contents_.graphs, [&](const Graph& graph) { writeGraph(graph); });
    sink_(R"(,"pack":")" + base64Of(packOf(contents_.graphs)) + '"');
    list("rejections", contents_.rejections, [&](const ShownRejection& rejection) { writeRejection(rejection); });
    if (!contents_.tracks.empty()) {
      sink_(",\"replay\":");
      open({{"interval", contents_.trackInterval}});
      list("agents", contents_.tracks, [&](const ShownTrack& track) {
        write({{"name", track.name},
               {"behaviour", track.behaviour},
               {"radius", track.radius},
               {"height", contents_.graphs[0].agent.height},
               {"outcome", track.outcome},
               {"seconds", track.seconds},
               {"cause", track.cause},
               {"teleports", track.teleports},
               {"track", base64Of(track.feet)}});
      });
      sink_("}");
    }
    sink_("}");
  }

 private:
  /// No text can end the script element, or start a comment in it.
  static std::string textOf(const Json& json) {
    std::string text;
    for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
      text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
    }
    return text;
  }

  void write(const Json& json) { sink_(textOf(json)); }
  /// An object with more members to come.
  void open(const Json& json) {
    std::string text = textOf(json);
    text.pop_back();
    sink_(text);
  }

  /// An item at a time, so that a large graph is never held as JSON.
  template <class Items, class Write>
  void list(const std::string& key, const Items& items, Write writeItem) {
    sink_(",\"" + key + "\":[");
    for (const auto& item : items) {
      if (&item != items.data()) sink_(",");
      writeItem(item);
    }
    sink_("]");
  }

  static Json placed(std::vector<Vec3> points, const Frame& frame) {
    for (Vec3& point : points) point = frame.toWorking(point);
    return flatOf(points);
  }

  void writeGraph(const Graph& graph) {
    const AgentProfile& agent = graph.agent;
    std::array<std::vector<Vec3>, 2> borders;
    for (const auto& [from, to, kind] : graph.boundary) {
      std::vector<Vec3>& own = borders.at(kind == BorderKind::kWall ? 0 : 1);
      own.insert(own.end(), {from, to});
    }
    open({{"sector", graph.sector},
          {"method", graph.method},
          {"agent", agent.name},
          {"profile",
           {{"radius", agent.radius}, {"height", agent.height}, {"step", agent.step}, {"slope", agent.slope}}},
          {"walls", placed(borders[0], graph.frame)},
          {"ledges", placed(borders[1], graph.frame)}});
    // A graph lists each pair at its earlier node only.
    std::vector<std::vector<NodeId>> seenBy(graph.nodes.size());
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      for (const auto [first, count] : graph.nodes[id].sees) {
        for (std::vector<NodeId>& others : std::span(seenBy).subspan(first, count)) others.push_back(id);
      }
    }
    auto earlier = seenBy.begin();
    list("nodes", graph.nodes, [&](const Node& node) { writeNode(graph, node, runsOf(*earlier++)); });
    list("cover", graph.cover, [&](const Cover& cover) { writeCover(graph.frame, cover); });
    std::vector<std::pair<NodeId, const Edge*>> edges;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      for (const Edge& edge : graph.nodes[id].edges) {
        if (!edge.leavesSector() || !routes_.pointsOf(graph, graph.nodes[id], edge).empty()) {
          edges.emplace_back(id, &edge);
        }
      }
    }
    list("edges", edges, [&](const auto& entry) { writeEdge(graph, entry.first, *entry.second); });
    sink_("}");
  }

  void writeCover(const Frame& frame, const Cover& cover) {
    Json json{{"p", placed({cover.position}, frame)},
              {"facing", placed({cover.facing}, {frame.up, 1})},
              {"left", cover.left},
              {"right", cover.right},
              {"height", cover.height == CoverHeight::kLow ? "low" : "full"},
              {"over", cover.looksOver}};
    if (cover.lookLeft) json["lookLeft"] = placed({*cover.lookLeft}, frame);
    if (cover.lookRight) json["lookRight"] = placed({*cover.lookRight}, frame);
    write(json);
  }

  void writeNode(const Graph& graph, const Node& node, std::vector<NodeRun> seen) {
    Json json{{"p", placed({node.position}, graph.frame)}};
    if (node.inAir) json["air"] = true;
    if (node.exposure) json["exposure"] = *node.exposure;
    seen.insert(seen.end(), node.sees.begin(), node.sees.end());
    for (const auto [first, count] : seen) {
      json["sees"].push_back(first);
      json["sees"].push_back(count);
    }
    if (node.size) json["size"] = *node.size / graph.frame.unitsPerMetre;
    if (node.multiplier != 1) json["multiplier"] = node.multiplier;
    if (!node.polygon.empty()) json["polygon"] = placed(node.polygon, graph.frame);
    if (!node.domain.empty()) json["domain"] = placed(node.domain, graph.frame);
    if (Json rows = rowsOf(node); !rows.empty()) json["data"] = std::move(rows);
    write(json);
  }

  void writeEdge(const Graph& graph, NodeId from, const Edge& edge) {
    const double units = graph.frame.unitsPerMetre;
    Json json{{"from", from},
              {"to", edge.to},
              {"type", nameOf(edge.type)},
              {"route", placed(routes_.pointsOf(graph, graph.nodes[from], edge), graph.frame)},
              {"length", inTenthsOfMillimetres(edge.length / units)},
              {"cost", inTenthsOfMillimetres(edge.cost / units)}};
    if (edge.exposure) json["exposure"] = *edge.exposure;
    if (edge.leavesSector()) json["sector"] = edge.sector;
    if (edge.size) json["size"] = inTenthsOfMillimetres(*edge.size / units);
    if (Json rows = rowsOf(edge); !rows.empty()) json["data"] = std::move(rows);
    write(json);
  }

  void writeRejection(const ShownRejection& rejection) {
    Json json{{"agent", rejection.agent}, {"route", flatOf(rejection.route)}, {"reason", rejection.reason}};
    if (!rejection.sector.empty()) json["sector"] = rejection.sector;
    if (rejection.type) json["type"] = nameOf(*rejection.type);
    if (rejection.at) json["at"] = flatOf({&*rejection.at, 1});
    write(json);
  }

  const ViewerContents& contents_;
  const TextSink& sink_;
  RouteBook routes_;
};

}  // namespace

void writeViewerPage(const ViewerContents& contents, const TextSink& sink) {
  constexpr std::string_view kGap = "NAVBAKE_DATA";
  const std::string_view page = viewerTemplate();
  const std::size_t gap = page.find(kGap);
  if (gap == std::string_view::npos) throw InputError("this bake was built without the viewer; write .svg or .glb");
  std::string pending(page.substr(0, gap));
  const TextSink buffered = [&](std::string_view text) {
    pending += text;
    if (pending.size() > 1U << 16U) sink(std::exchange(pending, {}));
  };
  PageWriter(contents, buffered).run();
  sink(pending.append(page.substr(gap + kGap.size())));
}

}  // namespace navbake
