#pragma once

#include "bake/model/scene.h"
#include "formats/crystal/files.h"

namespace navbake::crystal {

/// Reads worlds as one scene with no tags. A later world may use an earlier one's factories and extend its sectors.
/// What is not read as geometry becomes an object that says why. Throws InputError.
Scene readWorlds(std::vector<std::pair<File, FileFinder>> worlds, const Frame& frame);

}  // namespace navbake::crystal
