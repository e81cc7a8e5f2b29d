#pragma once

#include "plugins/generators/voronoi/diagram.h"

namespace navbake {

/// Characteristic points, and the domain of each.
struct Partition {
  std::vector<Spot> sites;
  std::vector<std::vector<Plot>> domains;
};

/// Sites about `spacing` metres apart over the whole surface, evened out by `rounds` of Lloyd's relaxation.
std::vector<Spot> spreadSites(const Surface& surface, const Outline& outline, double spacing, int rounds);

/// Keeps the given sites, and adds more until all ground has an owner with a straight walk to all of its domain.
Partition completeSites(std::vector<Spot> sites, const Surface& surface, const Outline& outline, double spacing);

}  // namespace navbake
