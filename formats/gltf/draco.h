#pragma once

#include "formats/gltf/document.h"

namespace navbake::gltf {

/// What KHR_draco_mesh_compression gives the accessors that bear on geometry, by their numbers. Assimp 5 loses indices
/// of 32 bits.
std::map<std::size_t, std::vector<double>> unpackDraco(Document& document);

}  // namespace navbake::gltf
