#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/model/graph.h"

namespace navbake {

/// Every graph section in a file of its own, a pack or a map, with coordinates as written. Elements and attributes that
/// this version does not know are passed over. Throws InputError, with the line, if a section is damaged or of a
/// newer version, or if there is none.
std::vector<Graph> readGraphs(const std::filesystem::path& path);

/// As readGraphs, from a file's bytes. `source` names them in messages.
std::vector<Graph> parseGraphs(std::string bytes, const std::string& source);

}  // namespace navbake
