#pragma once

#include "plugins/generators/voronoi/diagram.h"

namespace navbake {

/// Characteristic points, and the domain of each.
struct Partition {
  std::vector<Spot> sites;
  Diagram diagram;
};

/// Sites about `spacing` metres apart within an area, evened out by `rounds` of Lloyd's relaxation, with most of those
/// that completeSites would add. They depend on the cells alone, and have the cells' heights and not the ground's.
std::vector<Spot> spreadSites(const Surface& surface, const Box2& area, double spacing, int rounds);

/// Keeps the given sites, and adds more until all ground has an owner with a straight walk to all of its domain.
Partition completeSites(std::vector<Spot> sites, const Surface& surface, const Outline& outline, double spacing);

}  // namespace navbake
