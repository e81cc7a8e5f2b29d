// Merges the lumps of a chunk's cells into few, large ones.
#pragma once

#include "bake/surface/detail/detail.h"
#include "bake/surface/detail/fragments.h"

namespace navbake {

/// An upright prism that holds fine triangles, but for lumpMarginOf.
struct CellLump {
  Convex outline;
  Interval heights;
  Interval allowed;  ///< how far it may grow up and down without any floor of its cells noticing
};

/// How far a triangle may stand out of the outline of a cell's lump.
double lumpMarginOf(const AgentProfile& agent);

/// Each holds the triangles of the lumps that it is made of, and costs no more standable ground than the tolerance.
std::vector<Lump> mergeLumps(const PerCell<CellLump>& ofCells, const ChunkWork& work);

}  // namespace navbake
