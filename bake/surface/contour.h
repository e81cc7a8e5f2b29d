#pragma once

#include <vector>

#include "bake/model/agent.h"
#include "bake/model/graph.h"
#include "bake/surface/faces.h"
#include "bake/surface/ground.h"

namespace navbake {

/// A stretch of a piece's side over which the agent steps onto another piece.
struct Seam {
  std::uint32_t other = 0;
  Segment along;
};

/// Ground laid over the crack between a piece and another.
struct Bridge {
  Piece piece;
  std::uint32_t other = 0;
};

/// What lies beyond each stretch of a piece's outline.
struct Contour {
  std::vector<Seam> seams;
  std::vector<Bridge> bridges;
  std::vector<Border> borders;
  /// The outline on the grid, with a corner wherever a neighbour has one, so that shared sides cancel exactly.
  Ring outline;
};

/// The contour of piece number `index`, as if the `ignored` pieces were not there.
Contour traceContour(std::uint32_t index, const Ground& ground, const std::vector<bool>& ignored, const Faces& faces,
                     const AgentProfile& agent);

}  // namespace navbake
