// What a designer says about links by hand. Positions are in the level file's axes and units.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bake/core/pattern.h"
#include "bake/model/graph.h"

namespace navbake {

/// A point, or the name of a marker or an object.
using Place = std::variant<Vec3, std::string>;

struct DeclaredLink {
  EdgeType type = EdgeType::kTeleport;
  std::string kind;  ///< kPadKind for a jump, kLiftKind for a teleport, or nothing
  std::string name;  ///< becomes the edge's object; a lift passes through the object of this name
  Place from;
  Place to;
  bool bothWays = false;
  std::optional<double> apex;  ///< of a pad's arc over its start, in metres
  std::optional<double> cost;  ///< in metres, in place of the usual one
  Properties properties;
  std::vector<std::string> agents;  ///< those that it is for; none means all
  std::string origin;               ///< where it was declared, for messages
};

/// Removes or reprices the edges that meet all of its conditions.
struct EdgeEdit {
  std::optional<EdgeType> type;  ///< with none, any edge that takes an action
  Patterns objects;
  std::optional<Place> from;
  std::optional<Place> to;
  double within = 2;  ///< metres from those places
  bool bothWays = false;

  bool remove = false;
  std::optional<double> cost;  ///< in metres
  double multiplier = 1;
  std::vector<std::string> agents;
  std::string origin;
};

struct Edits {
  std::vector<DeclaredLink> links;
  std::vector<EdgeEdit> edges;
};

}  // namespace navbake
