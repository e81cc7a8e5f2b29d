// Holds the sectors of one baked level, for one method and agent, against the level and the config.
#pragma once

#include "bake/pipeline/registry.h"
#include "bake/pipeline/settings.h"
#include "bake/runtime/nav_graph.h"
#include "bake/tools/verify/route_rule.h"
#include "bake/tools/verify/solids.h"

namespace navbake {

struct Finding {
  enum class Kind : std::uint8_t { kStale, kNode, kGround, kEdge, kRoute, kCover, kSight };

  Kind kind = Kind::kEdge;
  std::string message;  ///< whole, with its coordinates
  std::string sector;
  std::optional<Vec3> at;  ///< in the level's axes and units
  NodeId node = kNoNode;   ///< within its sector
};

std::string_view nameOf(Finding::Kind kind);

/// Replays every node, polygon and edge. The graphs must have passed faultIn.
std::vector<Finding> replayGraphs(std::span<const Graph> sectors, const Solids& solids);

/// Each way in which a bake of the scene with these settings would have other inputs than the graph had.
std::vector<Finding> findStaleness(const Graph& graph, const Scene& scene, const BakeSettings& settings,
                                   const Registry& registry);

/// Throws InputError, since a rule for a misspelt method would never be checked.
void requireKnownMethods(std::span<const RouteRule> rules, const Registry& registry);

struct RouteFindings {
  std::size_t checked = 0;  ///< pairs of places
  std::vector<Finding> findings;
};

/// The graph is changed while it is searched, and left as it was.
RouteFindings checkRoutes(std::span<const RouteRule> rules, NavGraph& graph, const Scene& scene,
                          const BakeSettings& settings);

}  // namespace navbake
