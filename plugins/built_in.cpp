#include "plugins/built_in.h"

#include "plugins/annotators/ground_type.h"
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
  registry.add(makeGroundTypeAnnotator());
  return registry;
}

}  // namespace navbake
