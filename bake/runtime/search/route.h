// What a search is asked, and what it finds before that is turned into points.
#pragma once

#include "bake/runtime/search/query_filter.h"

namespace navbake::runtime {

struct End {
  Place place;
  std::uint32_t sector = 0;
  NodeId node = kNoNode;                  ///< if one was asked for
  double givenHeight = place.position.z;  ///< of the point that was asked for
};

class Fence;

struct Query {
  QueryFilter filter;
  End start;
  End goal;  ///< with no polygon and no node, and `goalIsOff`, if it is off the graph
  Estimate estimate;
  Search search = Search::kShortest;
  bool smooth = true;
  bool partial = false;
  double stealth = 0;
  NodeId watcher = kNoNode;
  bool goalIsOff = false;
  const Fence* fence = nullptr;  ///< that the search keeps within, if any
};

struct Hop {
  enum class Kind : std::uint8_t {
    kNothing,
    kSide,  ///< cross it
    kEdge,  ///< walk to its start, and follow it
    kNode,  ///< walk to it
  };

  Kind kind = Kind::kNothing;
  std::uint32_t id = 0;
  float fraction = -1;  ///< where a side is crossed, from its right end; negative for anywhere
};

struct Route {
  std::vector<Hop> hops;
  std::vector<NodeId> nodes;
  Vec3 end;
  bool keepsToNodes = false;  ///< it must not be smoothed
  bool complete = false;      ///< otherwise `end` is as near to the goal as it gets
};

}  // namespace navbake::runtime
