#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace navbake {

/// Refuses what Assimp would silently misread in a .gltf or a .glb, or crash on: instancing and other extensions that
/// change geometry, and nodes that are nested too deep or in a circle. Returns the number of triangles that its lists
/// of triangles state, if it has no other faces. Whole numbers that are written as 1.0, which glTF allows
/// and Assimp refuses, are rewritten. Throws InputError.
std::optional<std::size_t> prepareGltf(std::string& bytes, const std::string& source);

}  // namespace navbake
