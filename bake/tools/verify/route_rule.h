#pragma once

#include "bake/pipeline/edits.h"

namespace navbake {

/// Routes that the config requires, or forbids: from each of some places to each of others.
struct RouteRule {
  std::string origin;       ///< its line and name, for messages
  std::vector<Place> from;  ///< a name is a pattern; none means the starts
  std::vector<Place> to;
  bool forbidden = false;
  Patterns without;  ///< objects whose edges are closed
  std::vector<EdgeType> avoided;
  double radius = 0;                ///< in metres; 0 for the agent's own
  std::optional<double> maxLength;  ///< in metres
  std::vector<std::string> agents;  ///< those that it is for; none means all
  std::vector<std::string> methods;
};

}  // namespace navbake
