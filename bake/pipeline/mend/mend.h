// Makes a level what its artist meant, where the file says otherwise and there is no doubt.
#pragma once

#include "bake/pipeline/settings.h"

namespace navbake {

/// Turns over floors, solids and rooms that face the wrong way, gives the tags that a shape confirms, marks the
/// trapdoors and lists the solids. The scene's hash stays that of the level as it was read.
void mend(Scene& scene, const BakeSettings& settings);

}  // namespace navbake
