// Getting over things in straight legs: up, across and down.
#pragma once

#include "bake/links/link.h"

namespace navbake {

/// The least height, from `lowest` to `highest`, at which the whole capsule can move level from over one point to over
/// another. It is kFootClearance more than what the feet pass.
std::optional<double> clearingHeight(Vec2 from, Vec2 to, double lowest, double highest, const Arena& arena);

/// Straight up from `from` to the height `top`, across, and down to `to`. Legs of next to no length are left out.
std::vector<Vec3> routeOver(Vec3 from, double top, Vec3 to);

/// The lowest vault between two places, with the obstacle's height and depth. Nothing if what is between them is lower
/// than a step or higher than the agent vaults. It is yet to be tested.
std::optional<Link> vaultBetween(Vec3 from, Vec3 to, const Arena& arena);

}  // namespace navbake
