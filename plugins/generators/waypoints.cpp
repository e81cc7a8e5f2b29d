#include "plugins/built_in.h"

#include <algorithm>
#include <set>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/markers.h"
#include "bake/pipeline/route_check.h"

namespace navbake {
namespace {

using Pair = std::pair<NodeId, NodeId>;  // the lower number first

struct Waypoint {
  const Marker* marker = nullptr;
  Spot spot;
  std::optional<double> reach;  // metres, if it has its own
  std::string forced;           // names between commas
  std::string forbidden;
};

/// Removes a property that steers the linking and returns its value. Tools differ in how they let a key be spelt.
std::string take(Properties& properties, std::string key) {
  auto entry = properties.extract(key);
  std::ranges::replace(key, '-', '_');
  auto other = properties.extract(key);
  if (entry) return entry.mapped();
  return other ? other.mapped() : "";
}

class WaypointLinker {
 public:
  explicit WaypointLinker(const Context& context)
      : context_(context), standardReach_(context.settings.at("max-distance")) {}

  Candidates run() {
    for (const Marker& marker : context_.markers) {
      if (marker.tag == Tag::kWaypoint) place(marker);
    }
    result_.whyEmpty = byName_.empty() ? "the level has no waypoints; add empties named like 'waypoint_gate', or list "
                                         "them in the config as [[waypoint]]"
                                       : "no waypoint is on ground that the agent can stand on";
    const std::set<Pair> forbidden = pairsNamedIn(&Waypoint::forbidden);
    const std::set<Pair> forced = pairsNamedIn(&Waypoint::forced);
    std::vector<Pair> pairs = pairsInReach();
    std::erase_if(pairs, [&](const Pair& pair) { return forced.contains(pair) || forbidden.contains(pair); });
    for (const Pair& pair : forced) {
      const auto fault = faultBetween(pair);
      if (!fault && !forbidden.contains(pair)) {
        pairs.push_back(pair);
        continue;
      }
      result_.warnings.push_back("the forced link between " + nameOf(pair.first) + " and " + nameOf(pair.second) +
                                 (fault ? " cannot be walked: " + fault->reason : " is also forbidden") +
                                 ", so it is left out");
    }
    link(pairs);
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string nameOf(NodeId id) const { return describe(*points_[id].marker, context_.frame); }

  void place(const Marker& marker) {
    std::vector<NodeId>& namesakes = byName_[marker.name];
    const auto spot = placeMarker(marker, context_, result_.warnings);
    if (!spot) return;
    namesakes.push_back(static_cast<NodeId>(points_.size()));
    Node& node = result_.nodes.emplace_back(nodeFor(marker, *spot));
    const std::string reach = take(node.properties, "max-distance");
    Waypoint point{&marker, *spot, parseNumber(reach), take(node.properties, "link"), take(node.properties, "no-link")};
    if (!reach.empty() && point.reach.value_or(-1) < 0) {
      throw InputError(describe(marker, context_.frame) + " has the max-distance " + inQuotes(reach) +
                       ", which is no length in metres");
    }
    // The runtime must not cut along these either.
    if (!point.forbidden.empty()) node.properties["no-link"] = point.forbidden;
    points_.push_back(std::move(point));
  }

  std::set<Pair> pairsNamedIn(std::string Waypoint::* list) {
    std::set<Pair> pairs;
    for (NodeId id = 0; id < points_.size(); ++id) {
      for (std::string_view rest = points_[id].*list; !rest.empty();) {
        const std::string_view item = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), item.size() + 1));
        const std::string name(trimmed(item));
        if (name.empty()) continue;
        const auto found = byName_.find(name);
        if (found == byName_.end()) {
          result_.warnings.push_back(nameOf(id) + " names " + inQuotes(name) + ", but there is no such waypoint");
          continue;
        }
        for (const NodeId other : found->second) {
          if (other != id) pairs.insert(std::minmax(id, other));
        }
      }
    }
    return pairs;
  }

  /// A point's own reach counts before the standard one; of two own reaches, the shorter.
  [[nodiscard]] double reachBetween(const Waypoint& a, const Waypoint& b) const {
    if (!a.reach && !b.reach) return standardReach_;
    return std::min(a.reach.value_or(kInfinity), b.reach.value_or(kInfinity));
  }

  /// Those with a clear line over the surface.
  [[nodiscard]] std::vector<Pair> pairsInReach() const {
    const BoxTree tree = BoxTree::of(points_, [](const Waypoint& p) { return Box3{p.spot.position, p.spot.position}; });
    return parallelCollect<Pair>(points_.size(), [&](std::size_t i, std::vector<Pair>& pairs) {
      const auto id = static_cast<NodeId>(i);
      const Waypoint& point = points_[id];
      const Vec3 at = point.spot.position;
      tree.forEach(Box3{at, at}.grown(point.reach.value_or(standardReach_)), [&](NodeId otherId) {
        const Waypoint& other = points_[otherId];
        // Each pair is left to one of the two: the one with a reach of its own, or else the first.
        const bool mine = point.reach.has_value() == other.reach.has_value() ? id < otherId : point.reach.has_value();
        if (mine && distance(at, other.spot.position) <= reachBetween(point, other) + 1e-6 &&
            context_.surface.walksStraight(point.spot, other.spot)) {
          pairs.emplace_back(std::minmax(id, otherId));
        }
      });
    });
  }

  [[nodiscard]] std::optional<Fault> faultBetween(const Pair& pair) const {
    const std::array route{points_[pair.first].spot.position, points_[pair.second].spot.position};
    return checkRoute(route, EdgeType::kWalk, context_.surface, context_.collision);
  }

  void link(const std::vector<Pair>& pairs) {
    std::vector<bool> linked(points_.size());
    for (const auto& [a, b] : pairs) {
      if (distance(points_[a].spot.position, points_[b].spot.position) < 0.01) {
        result_.warnings.push_back(nameOf(a) + " stands in the same place as " + nameOf(b));
      }
      result_.edges.push_back({a, {.to = b}, true});
      linked[a] = linked[b] = true;
    }
    for (NodeId id = 0; id < points_.size(); ++id) {
      if (linked[id]) continue;
      result_.warningsIfAlone.emplace_back(
          id, nameOf(id) + " is alone: no link, and no straight walk in reach, leads to another");
    }
  }

  const Context& context_;
  double standardReach_;
  std::vector<Waypoint> points_;
  std::map<std::string, std::vector<NodeId>> byName_;  // also has the names of those that were left out
  Candidates result_;
};

class WaypointsGenerator : public Generator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"waypoints",
            "Designers' own points, joined where the agent can walk straight between them",
            {{"max-distance", 50, 0, 1e6, "Longest link between points that set no distance of their own, in metres"}}};
  }

  [[nodiscard]] Routing routing() const override { return Routing::kAlongEdges; }

  [[nodiscard]] Candidates generate(const Context& context) const override { return WaypointLinker(context).run(); }
};

}  // namespace

std::unique_ptr<const Generator> makeWaypointsGenerator() { return std::make_unique<WaypointsGenerator>(); }

}  // namespace navbake
