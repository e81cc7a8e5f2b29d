#include "plugins/built_in.h"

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
  // It moves routes, so it comes before whatever labels or measures them.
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
