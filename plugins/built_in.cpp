#include "plugins/built_in.h"

#include "plugins/annotators/ground_type.h"
#include "plugins/generators/polygon.h"

namespace navbake {

Registry builtInPlugins() {
  Registry registry;
  registry.add(makePolygonGenerator());
  registry.add(makeGroundTypeAnnotator());
  return registry;
}

}  // namespace navbake
