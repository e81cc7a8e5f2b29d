// Why there is no node at a place, or no route between two. Points are in the level's axes and units.
#pragma once

#include "bake/pipeline/registry.h"
#include "bake/pipeline/settings.h"

namespace navbake {

struct Reason {
  std::string cause;  ///< a word for scripts, such as "headroom"
  std::string text;   ///< a sentence for people
  std::optional<Vec3> at;
  std::string object;
  std::string change;  ///< the flags or the edit that would overcome it
};

struct Explanation {
  bool yes = false;  ///< there is a node, or a route
  std::string summary;
  std::vector<Reason> reasons;
};

/// One agent in one level. The settings have one method and no list of agents.
struct Inquiry {
  const Scene& scene;
  const BakeSettings& settings;
  const Registry& registry;
};

struct Standing {
  std::optional<Vec3> ground;  ///< under the point, in the working frame
  std::size_t sector = 0;
  std::string object;            ///< that the ground is of, as a message gives it
  std::optional<Reason> reason;  ///< if the agent cannot stand there
};

/// The point is in the level's axes and units. Only the level round it is baked.
Standing standingAt(const Inquiry& inquiry, Vec3 point);

Explanation explainPlace(const Inquiry& inquiry, Vec3 point);

/// It measures what lies between the ground that is reached and the rest, and tries each change that it names on the
/// part of the level round that place. With several causes in a row, each has the change that overcomes them all.
Explanation explainRoute(const Inquiry& inquiry, Vec3 from, Vec3 to);

}  // namespace navbake
