#pragma once

#include "bake/pipeline/registry.h"

namespace navbake {

/// The generators and annotators that come with navbake.
Registry builtInPlugins();

// Each of them. Its info() says what it does.
std::unique_ptr<const Generator> makePolygonGenerator();
std::unique_ptr<const Generator> makeVoronoiGenerator();
std::unique_ptr<const Generator> makeVisibilityGenerator();
std::unique_ptr<const Generator> makeGridGenerator();
std::unique_ptr<const Generator> makeWaypointsGenerator();
std::unique_ptr<const Annotator> makeDeclaredFinder();
std::unique_ptr<const Annotator> makeLadderFinder();
std::unique_ptr<const Annotator> makeRopeFinder();
std::unique_ptr<const Annotator> makeVaultFinder();
std::unique_ptr<const Annotator> makeDropFinder();
std::unique_ptr<const Annotator> makeJumpFinder();
std::unique_ptr<const Annotator> makeSwimFinder();
std::unique_ptr<const Annotator> makeFlightAnnotator();
std::unique_ptr<const Annotator> makeGrenadeAnnotator();
std::unique_ptr<const Annotator> makeCoverAnnotator();
std::unique_ptr<const Annotator> makeWideningAnnotator();
std::unique_ptr<const Annotator> makeGroundTypeAnnotator();
std::unique_ptr<const Annotator> makeWadeAnnotator();
std::unique_ptr<const Annotator> makeCrouchAnnotator();
std::unique_ptr<const Annotator> makeDoorAnnotator();
std::unique_ptr<const Annotator> makeSizeAnnotator();
std::unique_ptr<const Annotator> makeCostAnnotator();
std::unique_ptr<const Annotator> makeHandEditAnnotator();
std::unique_ptr<const Annotator> makeSightAnnotator();

}  // namespace navbake
