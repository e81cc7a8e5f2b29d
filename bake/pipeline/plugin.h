// What a generator or an annotator sees and returns. A plugin only proposes: the pipeline checks, orders and numbers.
// All positions are in the working frame: Z up, metres.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/collision/collision.h"
#include "bake/core/lists.h"
#include "bake/links/brinks.h"
#include "bake/links/link_search.h"
#include "bake/model/graph.h"
#include "bake/pipeline/edits.h"
#include "bake/surface/implied_borders.h"
#include "bake/surface/surface.h"

namespace navbake {

/// A number that users can set, as `name` in the plugin's table of the config or by the flag `--PLUGIN-NAME`.
/// A switch named "on" has the flag `--PLUGIN`.
struct Setting {
  enum class Kind : std::uint8_t {
    kNumber,
    kWhole,
    kSwitch,  ///< 1 for on and 0 for off
  };

  std::string name;
  double standard = 0;
  double least = 0;
  double most = 0;
  std::string help;
  Kind kind = Kind::kNumber;
  std::vector<double> choices;  ///< if any, the only values allowed, in place of the range
};

/// A value as users write it, and in words the values that are allowed.
std::string textOf(const Setting& setting, double value);
std::string rangeOf(const Setting& setting);

/// Its flag, without the dashes.
std::string flagOf(const std::string& plugin, const Setting& setting);

/// What is wrong with `value`, if anything.
std::optional<std::string> faultOf(const Setting& setting, double value);

struct PluginInfo {
  std::string name;  ///< lower case with hyphens; a generator's is its `--method`
  std::string summary;
  std::vector<Setting> settings;
};

class Tiling;

/// One sector, for one agent.
struct Context {
  const Sector& sector;
  const Frame& frame;  ///< the level file's, for positions in messages
  const AgentProfile& agent;
  const Collision& collision;
  const Surface& surface;
  const std::vector<Marker>& markers;      ///< the sector's own, then those of the config
  bool pruned = false;                     ///< whether the surface holds only what the agent can get to from a start
  std::map<std::string, double> settings;  ///< a value for each of the plugin's own
  const Zones& zones;
  const Edits& edits;
  const std::vector<ImpliedBorder>& impliedBorders;  ///< none until the links are found
  /// What is proposed for places outside this is thrown away. It is all of the sector, or one tile.
  Box2 core = kEverywhere;
  const Tiling* tiling = nullptr;  ///< for placeByTile

  using Place = std::function<std::vector<Spot>(const Surface& part, const Box2& area)>;
  /// For a generator whose nodes are slow to place. It calls `place` for each tile, from any thread, with the area
  /// within `reach` metres of that and the cells that touch the area, and returns the spots that fall in their own
  /// tiles. They are cached under `name`, so they must depend on nothing but those cells and the settings.
  /// With a reach of more than 16 m, the whole sector is one tile.
  [[nodiscard]] std::vector<Spot> placeByTile(const std::string& name, double reach, const Place& place) const;

  /// The same with a part of the surface, and its implied borders.
  [[nodiscard]] Context on(const Surface& part, const std::vector<ImpliedBorder>& implied) const {
    return {sector, frame, agent, collision, part, markers, pruned, settings, zones, edits, implied, core};
  }
  /// It refers to what this does, and may outlive it.
  [[nodiscard]] Arena arena() const { return {sector, agent, collision, surface, zones}; }
};

struct EdgeCandidate {
  NodeId from = 0;
  Edge edge;  ///< the pipeline fills in its length and cost
  bool bothWays = false;
};

/// A new type for the edge nodes[from].edges[index]. On foot, a type that it hides is added to the action's `kind`.
struct EdgeLabel {
  NodeId from = 0;
  std::size_t index = 0;
  EdgeType type = EdgeType::kWalk;
};

/// Other changes to the edge nodes[from].edges[index]. New vias are tested, and are ignored if they fail.
struct EdgeNote {
  NodeId from = 0;
  std::size_t index = 0;
  std::optional<std::vector<Vec3>> vias;
  std::optional<double> size;
  std::optional<double> headroom;
  std::optional<double> cost;
  Indirect<Action> action;
  bool removed = false;
  std::optional<double> exposure;
};

struct NodeNote {
  NodeId node = 0;
  std::optional<double> size;
  std::optional<std::pair<std::string, double>> area;  ///< its name and multiplier
  std::optional<double> exposure;
  std::vector<NodeRun> sees;  ///< replaces Node::sees, if there is an exposure
};

/// Something that was considered and left out.
struct Rejection {
  std::vector<Vec3> route;  ///< one point for a node
  std::string reason;
  bool failedCheck = false;  ///< it was proposed, and the pipeline left it out
};

struct Candidates {
  std::vector<Node> nodes;  ///< without edges; numbered on from the nodes that the graph already has
  std::vector<EdgeCandidate> edges;
  std::vector<EdgeLabel> labels;
  std::vector<Rejection> rejections;
  std::vector<std::string> warnings;
  std::string whyEmpty;  ///< for the error, should a generator make no node in any sector
  std::vector<EdgeNote> edgeNotes;
  std::vector<NodeNote> nodeNotes;
  std::vector<Cover> cover;
  /// A generator's warnings about its nodes, which are given for those that no edge joins once the links are in.
  std::vector<std::pair<NodeId, std::string>> warningsIfAlone;
  /// Straight walks that go both ways. They are like `edges`, but take a twentieth of the memory.
  std::vector<std::pair<NodeId, NodeId>> walks;
};

/// Plugins hold no state, and must return the same candidates for the same context at any thread count.
class Plugin {
 public:
  Plugin() = default;
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  virtual ~Plugin() = default;

  [[nodiscard]] virtual PluginInfo info() const = 0;
};

/// Makes a graph from a surface.
class Generator : public Plugin {
 public:
  [[nodiscard]] virtual Candidates generate(const Context& context) const = 0;

  /// Whether it is given the surface without the ground where the body would touch a door. No node then depends on a
  /// door to reach its own room, and the pipeline adds the ways through each doorway, and a node in each zone that has
  /// none.
  [[nodiscard]] virtual bool wantsDoorsShut() const { return false; }
  /// Whether node i is cell i, at a place that only that cell and its ground decide, and each edge follows a passage.
  /// It is then given a large surface one part at a time.
  [[nodiscard]] virtual bool makesNodeOfEachCell() const { return false; }
  /// How the runtime is to search its graphs.
  [[nodiscard]] virtual Routing routing() const { return Routing::kOverGround; }
};

/// Adds to any generator's graph.
class Annotator : public Plugin {
 public:
  [[nodiscard]] virtual Candidates annotate(const Context& context, const Graph& graph) const = 0;

  /// Whether it adds edges that are not followed on foot, or tactical data. `--no-links` skips such an annotator.
  [[nodiscard]] virtual bool addsLinks() const { return false; }
  /// Whether its edges may lead an agent to ground that no start reaches otherwise. All ground then gets a graph first.
  [[nodiscard]] virtual bool leadsAway(const AgentProfile& /*agent*/) const { return addsLinks(); }
  /// Whether it must see the edges of all annotators that do not say so, those of plugin libraries too.
  [[nodiscard]] virtual bool runsLast() const { return false; }
  /// How far from a node, an edge or a point of cover the level can change what it says of that, seen from above, in
  /// metres. If that is short, it is given the level one tile at a time, from any thread, and its answers may
  /// be cached. It must then add no nodes or edges, and heed no markers, edits or names other than those of doors and
  /// areas.
  [[nodiscard]] virtual double reach(const Context& /*context*/) const { return kInfinity; }
  /// The factor by which it prices walks in a zone, besides the zone's own multiplier. A graph's surface is priced
  /// alike.
  [[nodiscard]] virtual double costFactorIn(const Zone& /*zone*/, const Context& /*context*/) const { return 1; }
};

struct LinkPlan {
  std::vector<Link> required;  ///< kept however little they save
  std::vector<LinkSearch> searches;
  std::vector<std::string> warnings;

  void add(LinkPlan more) {
    append(required, std::move(more.required));
    append(searches, std::move(more.searches));
    append(warnings, std::move(more.warnings));
  }
};

/// Finds links on the surface, once for all methods. The pipeline tests and thins them, and joins them to each graph
/// before any other annotator sees it.
class LinkFinder : public Annotator {
 public:
  /// The searches may refer to `brinks` and to what the context refers to, but not to the context itself.
  [[nodiscard]] virtual LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const = 0;

  [[nodiscard]] Candidates annotate(const Context& /*context*/, const Graph& /*graph*/) const final { return {}; }
  [[nodiscard]] bool addsLinks() const final { return true; }
};

}  // namespace navbake
