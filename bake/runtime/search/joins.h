// From the ends of a query to the nodes that a search begins and ends at.
#pragma once

#include "bake/runtime/search/route.h"

namespace navbake::runtime {

struct Join {
  NodeId node = 0;
  double cost = 0;
};

/// Nothing if it is off the graph.
std::optional<End> endAt(const QueryFilter& filter, const PathEnd& end);

/// The ground round a door belongs to neither room. Where the actor may not pass the door both ways, a place on that
/// ground is moved to the nearer room. Any other place is returned as it is.
Place outOfDoorway(const QueryFilter& filter, const Place& place);

std::optional<NodeId> closestNodeTo(const QueryFilter& filter, const End& end);

/// The nearest few nodes that have a straight walk to or from an end, the closest first. On a visibility graph, all.
void findJoins(const QueryFilter& filter, const End& end, std::vector<Join>& joins);

/// Through no door.
bool walksStraight(const QueryFilter& filter, const Place& from, const Place& to);

/// The cost of a straight walk, if the actor may take it with no edge to follow.
std::optional<double> costOfStraightWalk(const QueryFilter& filter, const Place& from, const Place& to);

/// Appends the sides that the walk between a place and its join crosses, and returns the polygon where it ends.
PolygonId appendWalk(const QueryFilter& filter, const Place& from, const Place& to, std::vector<Hop>& hops);

}  // namespace navbake::runtime
