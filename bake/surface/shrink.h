#pragma once

#include "bake/surface/sheets.h"

namespace navbake {

/// Where the agent's centre may be, over the core of one sheet.
struct Standable {
  Region region;
  std::vector<Border> boundary;
  std::vector<Piece> plugs;  ///< ground over the holes where cracks meet
};

/// Unites a sheet's pieces, and takes away all that is within the radius of a border or where the body touches.
Standable shrinkSheet(const Sheet& sheet, const Patchwork& patchwork, const Faces& faces, const AgentProfile& agent);

}  // namespace navbake
