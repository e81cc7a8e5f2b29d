// What differs between two bakes of a level, by place. Points are in the level's axes and units, and areas in m².
#pragma once

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// A connected piece of ground.
struct ChangedArea {
  double area = 0;
  Vec3 at;  ///< a point of it, near its middle
  Box3 bounds;
  std::string sector;
};

/// A link, or all the edges through one door.
struct LinkChange {
  EdgeType type = EdgeType::kJump;
  std::string object;
  Vec3 from;
  Vec3 to;
  std::string sector;
};

struct GraphDiff {
  bool hasGround = false;  ///< both graphs say what ground they cover
  std::vector<ChangedArea> gained;
  std::vector<ChangedArea> lost;
  std::vector<ChangedArea> cutOff;  ///< ground in both, which no longer has a way there and back to most of what it had
  std::vector<ChangedArea> joined;  ///< the reverse
  std::vector<LinkChange> came;
  std::vector<LinkChange> went;

  [[nodiscard]] bool empty() const {
    return gained.empty() && lost.empty() && cutOff.empty() && joined.empty() && came.empty() && went.empty();
  }
};

/// The largest patches come first. Points are given in the frame of the newer graph.
GraphDiff diffGraphs(const NavGraph& older, const NavGraph& newer);

}  // namespace navbake
