// What a generator or an annotator sees and returns. A plugin only proposes: the pipeline checks, orders and numbers.
// All positions are in the working frame: Z up, metres.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bake/collision/collision.h"
#include "bake/model/graph.h"
#include "bake/surface/surface.h"

namespace navbake {

/// A number that users can set, as `name` in the plugin's table of the config or by the flag `--PLUGIN-NAME`.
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

/// What is wrong with `value`, if anything.
std::optional<std::string> faultOf(const Setting& setting, double value);

struct PluginInfo {
  std::string name;  ///< lower case with hyphens; a generator's is its `--method`
  std::string summary;
  std::vector<Setting> settings;
};

/// One sector, for one agent.
struct Context {
  const Sector& sector;
  const Frame& frame;  ///< the level file's, for positions in messages
  const AgentProfile& agent;
  const Collision& collision;
  const Surface& surface;
  const std::vector<Marker>& markers;      ///< the sector's own, then those of the config
  bool pruned = false;                     ///< whether the surface holds only what the agent can walk to from a start
  std::map<std::string, double> settings;  ///< a value for each of the plugin's own
};

struct EdgeCandidate {
  NodeId from = 0;
  Edge edge;  ///< the pipeline fills in its length and cost
  bool bothWays = false;
};

/// A new type for the edge nodes[from].edges[index].
struct EdgeLabel {
  NodeId from = 0;
  std::size_t index = 0;
  EdgeType type = EdgeType::kWalk;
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
};

/// Adds to any generator's graph.
class Annotator : public Plugin {
 public:
  [[nodiscard]] virtual Candidates annotate(const Context& context, const Graph& graph) const = 0;

  /// Whether it adds edges that are not followed on foot, or tactical data. `--no-links` skips such an annotator.
  [[nodiscard]] virtual bool addsLinks() const { return false; }
};

}  // namespace navbake
