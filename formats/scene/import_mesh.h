#pragma once

#include "formats/scene/import_scene.h"

namespace navbake {

/// From a mesh file, or a zip that holds one. Gives a scene of one sector with no tags. Throws InputError.
Scene importMesh(const std::filesystem::path& path, const ImportOptions& options);

}  // namespace navbake
