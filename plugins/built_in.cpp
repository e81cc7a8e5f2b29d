#include "plugins/built_in.h"

#include "plugins/annotators/climb/climb.h"
#include "plugins/annotators/cost.h"
#include "plugins/annotators/declared/declared.h"
#include "plugins/annotators/door.h"
#include "plugins/annotators/ground_type.h"
#include "plugins/annotators/hand_edits.h"
#include "plugins/annotators/leaps/leaps.h"
#include "plugins/annotators/size/size.h"
#include "plugins/annotators/stance.h"
#include "plugins/annotators/swim.h"
#include "plugins/annotators/tactics/tactics.h"
#include "plugins/annotators/vault.h"
#include "plugins/generators/grid/grid.h"
#include "plugins/generators/polygon.h"
#include "plugins/generators/visibility/visibility.h"
#include "plugins/generators/voronoi/voronoi.h"
#include "plugins/generators/waypoints.h"

namespace navbake {

Registry builtInPlugins() {
  Registry registry;
  registry.add(makePolygonGenerator());
  registry.add(makeVoronoiGenerator());
  registry.add(makeVisibilityGenerator());
  registry.add(makeGridGenerator());
  registry.add(makeWaypointsGenerator());
  // Of two links that serve alike, the one that is found first is kept.
  registry.add(makeDeclaredFinder());
  registry.add(makeLadderFinder());
  registry.add(makeRopeFinder());
  registry.add(makeVaultFinder());
  registry.add(makeDropFinder());
  registry.add(makeJumpFinder());
  registry.add(makeSwimFinder());
  registry.add(makeFlightAnnotator());
  registry.add(makeGrenadeAnnotator());
  registry.add(makeCoverAnnotator());
  registry.add(makeWideningAnnotator());
  // An edge's type is the last label that it gets, and the others become its kind.
  registry.add(makeGroundTypeAnnotator());
  registry.add(makeWadeAnnotator());
  registry.add(makeCrouchAnnotator());
  registry.add(makeDoorAnnotator());
  registry.add(makeSizeAnnotator());
  registry.add(makeCostAnnotator());
  registry.add(makeHandEditAnnotator());
  registry.add(makeSightAnnotator());
  return registry;
}

}  // namespace navbake
