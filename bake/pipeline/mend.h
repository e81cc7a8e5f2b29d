// Makes a level what its artist meant, where the file says otherwise and there is no doubt.
#pragma once

#include "bake/pipeline/settings.h"

namespace navbake {

/// Turns over the faces of a floor that are wound the wrong way, and a closed box that is the level's only room. Marks
/// the trapdoors. The scene's hash stays that of the level as it was read.
void mend(Scene& scene, const BakeSettings& settings);

}  // namespace navbake
