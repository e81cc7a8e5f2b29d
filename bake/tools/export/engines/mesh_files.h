// A conforming mesh in the forms that engines load. docs/engines.md describes each.
#pragma once

#include "bake/tools/export/conforming_mesh.h"

namespace navbake {

/// OBJ has no axes or units of its own, so it keeps the level's.
std::string meshAsObj(const ConformingMesh& mesh, const Frame& level);
/// These two have Y up and are in metres, as their formats say.
std::string meshAsGlb(const ConformingMesh& mesh);
std::string meshAsGodotScene(const ConformingMesh& mesh, const AgentProfile& agent);

}  // namespace navbake
