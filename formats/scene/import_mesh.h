#pragma once

#include "formats/scene/import_scene.h"

namespace navbake {

/// A scene of one sector with no tags. Throws InputError.
Scene importMesh(const std::filesystem::path& path, const ImportOptions& options);

}  // namespace navbake
