#include "formats/graph/read_graph.h"

#include <tinyxml2.h>

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/graph/pack.h"
#include "formats/graph/pack_header.h"
#include "formats/graph/xml_outline.h"

namespace navbake {
namespace {

using tinyxml2::XMLElement;

/// Calls visit(child) for each child element of that name, or of any name.
template <class Visit>
void forEachChild(const XMLElement& parent, const char* name, Visit visit) {
  for (const XMLElement* child = parent.FirstChildElement(name); child != nullptr;
       child = child->NextSiblingElement(name)) {
    visit(*child);
  }
}

/// Numbers are parsed here, since tinyxml2 follows the locale and reads "12abc" as 12.
class SectionReader {
 public:
  SectionReader(const std::string& source, std::size_t firstLine) : source_(source), firstLine_(firstLine) {}

  /// A part at a time, since tinyxml2's tree takes about ten times the memory of its text.
  Graph read(std::string_view file, const SectionPlace& place) {
    graph_.nodes.resize(place.nodes);
    seen_.resize(place.nodes);
    tinyxml2::XMLDocument document;
    for (std::size_t i = 0, begin = place.begin; begin < place.end; ++i) {
      const std::size_t end = i < place.breaks.size() ? place.breaks[i] : place.end;
      std::string part = i == 0 ? "" : "<graph>";
      part.append(file.substr(begin, end - begin)).append(end == place.end ? "" : "</graph>");
      if (document.Parse(part.data(), part.size()) != tinyxml2::XML_SUCCESS) {
        fail(document.ErrorLineNum(), std::string("the XML is damaged (") + document.ErrorName() + ")");
      }
      if (i == 0) readHeader(*document.RootElement());
      readChildren(*document.RootElement());
      firstLine_ += lineAt(part, part.size()) - 1;
      begin = end;
    }
    return std::move(graph_);
  }

 private:
  [[noreturn]] void fail(int line, const std::string& cause) const {
    throw InputError(source_ + ":" + std::to_string(firstLine_ + static_cast<std::size_t>(std::max(line, 1)) - 1) +
                     ": " + cause);
  }
  [[noreturn]] void fail(const XMLElement& element, const std::string& cause) const {
    fail(element.GetLineNum(), cause);
  }

  [[noreturn]] void failValue(const XMLElement& element, const char* name, const std::string& wanted) const {
    fail(element, "<" + std::string(element.Name()) + "> has " + name + "=" + inQuotes(text(element, name)) +
                      ", which is not " + wanted);
  }

  std::string_view text(const XMLElement& element, const char* name, const char* otherwise = nullptr) const {
    const char* value = element.Attribute(name);
    if (value == nullptr && otherwise == nullptr) fail(element, "<" + std::string(element.Name()) + "> has no " + name);
    return value != nullptr ? value : otherwise;
  }

  double number(const XMLElement& element, const char* name) const {
    const auto value = parseNumber(text(element, name));
    if (!value || std::abs(*value) > 1e15) failValue(element, name, "a finite number");
    return *value;
  }

  bool truth(const XMLElement& element, const char* name, bool otherwise) const {
    const std::string_view value = text(element, name, otherwise ? "true" : "false");
    if (value != "true" && value != "false") failValue(element, name, "true or false");
    return value == "true";
  }

  double amount(const XMLElement& element, const char* name, double otherwise) const {
    return amountIfAny(element, name).value_or(otherwise);
  }

  std::optional<double> amountIfAny(const XMLElement& element, const char* name) const {
    if (element.Attribute(name) == nullptr) return std::nullopt;
    const double value = number(element, name);
    if (value < 0) failValue(element, name, "zero or more");
    return value;
  }

  NodeId nodeNumber(const XMLElement& element, const char* name, std::size_t count) const {
    const double value = number(element, name);
    if (value < 0 || value >= static_cast<double>(count) || value != std::floor(value)) {
      failValue(element, name, "a node's number, from 0 to " + std::to_string(count - 1));
    }
    return static_cast<NodeId>(value);
  }

  [[nodiscard]] Vec3 point(const XMLElement& element) const {
    return {number(element, "x"), number(element, "y"), number(element, "z")};
  }

  Vec3 triple(const XMLElement& element, const char* name) const {
    const auto value = parsePoint(text(element, name));
    if (!value || length(*value) > 1e15) failValue(element, name, "three numbers");
    return *value;
  }

  void readHeader(const XMLElement& section) {
    const double version = number(section, "version");
    if (version > kGraphVersion) {
      fail(section, "the graph has version " + formatExact(version) + ", but this navbake reads only up to version " +
                        std::to_string(kGraphVersion) + "; use a newer one");
    }
    if (version != kGraphVersion) failValue(section, "version", "a version of the format");
    graph_.sector = text(section, "sector", "");
    graph_.method = text(section, "method");
    graph_.agent.name = text(section, "agent", "default");
    graph_.hash = text(section, "hash", "");
    const auto up = parseUpAxis(text(section, "up", "y"));
    if (!up) failValue(section, "up", "an axis");
    graph_.frame = {*up, amount(section, "units-per-metre", 1)};
    if (graph_.frame.unitsPerMetre < 1e-6) failValue(section, "units-per-metre", "a scale");
  }

  void readChildren(const XMLElement& section) {
    forEachChild(section, "profile", [&](const XMLElement& profile) {
      for (const AgentField& field : agentFields()) {
        graph_.agent.*field.member = amount(profile, std::string(field.name).c_str(), graph_.agent.*field.member);
      }
      for (const AgentAbility& ability : agentAbilities()) {
        bool& able = graph_.agent.*ability.member;
        able = truth(profile, std::string(ability.name).c_str(), able);
      }
    });
    for (auto& [name, value] : readNamedValues(section, "setting")) graph_.settings[name] = value;
    for (auto& [name, value] : readNamedValues(section, "input")) graph_.inputs[name] = value;
    forEachChild(section, "node", [&](const XMLElement& element) {
      const NodeId id = nodeNumber(element, "id", seen_.size());
      if (seen_[id]) fail(element, "node id " + std::to_string(id) + " is used twice");
      seen_[id] = true;
      graph_.nodes[id] = readNode(element);
    });
    forEachChild(section, "boundary", [&](const XMLElement& boundary) { readBoundary(boundary); });
    forEachChild(section, "surface", [&](const XMLElement& surface) {
      if (graph_.surface.empty()) readSurface(surface);
    });
    forEachChild(section, "cover", [&](const XMLElement& cover) {
      forEachChild(cover, "spot", [&](const XMLElement& spot) { graph_.cover.push_back(readCover(spot)); });
    });
  }

  Properties readNamedValues(const XMLElement& parent, const char* name) const {
    Properties values;
    forEachChild(parent, name,
                 [&](const XMLElement& entry) { values[std::string(text(entry, "name"))] = text(entry, "value"); });
    return values;
  }

  std::vector<Vec3> readRing(const XMLElement* ring) const {
    std::vector<Vec3> corners;
    if (ring == nullptr) return corners;
    forEachChild(*ring, "v", [&](const XMLElement& corner) { corners.push_back(point(corner)); });
    if (corners.size() < 3) fail(*ring, "<" + std::string(ring->Name()) + "> has fewer than three corners");
    return corners;
  }

  [[nodiscard]] EdgeType groundOf(const XMLElement& element) const {
    const auto type = parseEdgeType(text(element, "ground", "walk"));
    if (!type || !isOnFoot(*type)) failValue(element, "ground", "a way of going on foot");
    return *type;
  }

  [[nodiscard]] GridCell readCell(const XMLElement& node) const {
    const auto place = parsePoint(std::string(text(node, "cell")) + "," + std::string(text(node, "layer", "0")));
    const auto whole = [](double value) { return value == std::floor(value) && std::abs(value) < 0x1p31; };
    if (!place || !whole(place->x) || !whole(place->y) || !whole(place->z) || place->z < 0) {
      failValue(node, "cell", "two whole numbers with a layer of 0 or more");
    }
    return {static_cast<std::int32_t>(place->x), static_cast<std::int32_t>(place->y),
            static_cast<std::uint32_t>(place->z), text(node, "nudged", "") == "true"};
  }

  [[nodiscard]] Node readNode(const XMLElement& element) const {
    const XMLElement* position = element.FirstChildElement("position");
    if (position == nullptr) fail(element, "<node> has no <position>");
    Node node{.position = point(*position)};
    node.polygon = readRing(element.FirstChildElement("polygon"));
    node.domain = readRing(element.FirstChildElement("domain"));
    if (element.Attribute("cell") != nullptr) node.cell = readCell(element);
    node.name = text(element, "name", "");
    node.action = text(element, "action", "");
    node.size = amountIfAny(element, "size");
    node.area = text(element, "area", "");
    node.multiplier = amount(element, "multiplier", 1);
    node.ground = groundOf(element);
    node.inAir = truth(element, "air", false);
    node.exposure = amountIfAny(element, "exposure");
    if (const XMLElement* sees = element.FirstChildElement("sees")) node.sees = readRuns(*sees);
    node.properties = readNamedValues(element, "property");
    forEachChild(element, "edge", [&](const XMLElement& edge) { node.edges.push_back(readEdge(edge)); });
    return node;
  }

  [[nodiscard]] Edge readEdge(const XMLElement& element) const {
    Edge edge;
    if (number(element, "to") == -1) {
      edge.sector = text(element, "sector");
      if (edge.sector.empty()) failValue(element, "sector", "a name");
      edge.to = nodeNumber(element, "node", std::numeric_limits<NodeId>::max());
    } else {
      edge.to = nodeNumber(element, "to", graph_.nodes.size());
    }
    const auto type = parseEdgeType(text(element, "type", "walk"));
    if (!type) failValue(element, "type", "a type of edge");
    edge.type = *type;
    edge.length = amount(element, "length", 0);
    edge.cost = amount(element, "cost", edge.length);
    forEachChild(element, "via", [&](const XMLElement& via) { edge.vias.push_back(point(via)); });
    edge.size = amountIfAny(element, "size");
    edge.headroom = amountIfAny(element, "headroom");
    edge.exposure = amountIfAny(element, "exposure");
    if (Action action = readAction(element); action != Action{}) edge.action = std::move(action);
    return edge;
  }

  [[nodiscard]] Action readAction(const XMLElement& edge) const {
    Action action{.kind = std::string(text(edge, "kind", "")),
                  .object = std::string(text(edge, "object", "")),
                  .height = amountIfAny(edge, "height"),
                  .depth = amountIfAny(edge, "depth"),
                  .properties = readNamedValues(edge, "property"),
                  .margin = amountIfAny(edge, "margin")};
    forEachChild(edge, "slide", [&](const XMLElement& slide) { action.slide = point(slide); });
    forEachChild(edge, "launch", [&](const XMLElement& launch) { action.launch = readLaunch(launch); });
    forEachChild(edge, "bounce", [&](const XMLElement& bounce) { action.bounce = readLaunch(bounce); });
    forEachChild(edge, "warp", [&](const XMLElement& warp) {
      action.warp = Transform{{triple(warp, "x"), triple(warp, "y"), triple(warp, "z")}, triple(warp, "shift")};
      if (std::abs(action.warp->determinant()) < 1e-6) fail(warp, "<warp> flattens space");
    });
    forEachChild(edge, "obstacle", [&](const XMLElement& element) {
      const std::string_view state = text(element, "state", "closed");
      if (state != "open" && state != "closed") failValue(element, "state", "open or closed");
      const XMLElement* move = element.FirstChildElement("move");
      action.obstacles.push_back({std::string(text(element, "object")), state == "open",
                                  truth(element, "one-way", false),
                                  move != nullptr ? std::optional(point(*move)) : std::nullopt,
                                  readNamedValues(element, "property"), truth(element, "movable", false)});
    });
    return action;
  }

  [[nodiscard]] Launch readLaunch(const XMLElement& element) const {
    if (number(element, "time") <= 0) failValue(element, "time", "more than zero");
    return {point(element), number(element, "time")};
  }

  [[nodiscard]] std::vector<NodeRun> readRuns(const XMLElement& element) const {
    std::vector<NodeRun> runs;
    double least = 0;
    for (const std::string_view word : splitAt(text(element, "nodes"))) {
      const std::size_t dash = word.find('-');
      const double first = parseNumber(word.substr(0, dash)).value_or(-1);
      const double last = dash == std::string_view::npos ? first : parseNumber(word.substr(dash + 1)).value_or(-1);
      if (first < least || last < first || last >= static_cast<double>(graph_.nodes.size()) ||
          first != std::floor(first) || last != std::floor(last)) {
        failValue(element, "nodes", "a list of nodes in order");
      }
      runs.push_back({static_cast<NodeId>(first), static_cast<NodeId>(last - first + 1)});
      least = last + 1;
    }
    return runs;
  }

  [[nodiscard]] Cover readCover(const XMLElement& spot) const {
    const std::string_view height = text(spot, "height");
    if (height != "low" && height != "full") failValue(spot, "height", "low or full");
    const auto pointIfAny = [&](const char* name) {
      return spot.Attribute(name) == nullptr ? std::nullopt : std::optional(triple(spot, name));
    };
    return {triple(spot, "at"),
            triple(spot, "facing"),
            amount(spot, "left", 0),
            amount(spot, "right", 0),
            height == "low" ? CoverHeight::kLow : CoverHeight::kFull,
            truth(spot, "look-over", false),
            pointIfAny("look-left"),
            pointIfAny("look-right")};
  }

  void readBoundary(const XMLElement& boundary) {
    forEachChild(boundary, nullptr, [&](const XMLElement& element) {
      for (const BorderKind kind : {BorderKind::kWall, BorderKind::kLedge}) {
        if (nameOf(kind) == element.Name()) {
          graph_.boundary.push_back({triple(element, "from"), triple(element, "to"), kind});
        }
      }
    });
  }

  void readSurface(const XMLElement& surface) {
    double count = 0;
    forEachChild(surface, "cell", [&](const XMLElement&) { ++count; });
    forEachChild(surface, "cell", [&](const XMLElement& element) {
      SurfaceCell cell{readRing(&element),
                       {},
                       groundOf(element),
                       amount(element, "multiplier", 1),
                       std::string(text(element, "area", ""))};
      for (const std::string_view word : splitAt(text(element, "joins", ""))) {
        const double other = parseNumber(word).value_or(-1);
        if (other < 0 || other >= count || other != std::floor(other)) failValue(element, "joins", "a list of cells");
        cell.joins.push_back(static_cast<std::uint32_t>(other));
      }
      graph_.surface.push_back(std::move(cell));
    });
  }

  const std::string& source_;
  std::size_t firstLine_;  // of the part in hand
  Graph graph_;
  std::vector<bool> seen_;  // for each node
};

}  // namespace

std::vector<Graph> parseGraphs(std::string bytes, const std::string& source) {
  if (isPack(bytes)) {
    Result<std::vector<Graph>> graphs = unpackGraphs(bytes);
    if (!graphs) throw InputError(source + ": " + graphs.error());
    return *std::move(graphs);
  }
  const std::string decoded = decodeText(std::move(bytes));
  const std::string_view text = decoded;
  std::vector<Graph> graphs;
  std::size_t line = 1;
  std::size_t counted = 0;
  for (const SectionPlace& place : outlineOf(text, source).sections) {
    line += lineAt(text.substr(counted), place.begin - counted) - 1;
    counted = place.begin;
    graphs.push_back(SectionReader(source, line).read(text, place));
  }
  if (graphs.empty()) throw InputError(source + ": holds no graph section; bake a level into it first");
  return graphs;
}

std::vector<Graph> readGraphs(const std::filesystem::path& path) { return parseGraphs(readFile(path), path.string()); }

}  // namespace navbake
