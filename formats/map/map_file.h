// Reading and rewriting a map on the disk, wherever it is kept.
#pragma once

#include <filesystem>
#include <ostream>

#include "bake/platform/atomic_file.h"
#include "formats/map/xml_map.h"

namespace navbake {

/// As readGraphs, also from a world's folder or zip.
std::vector<Graph> readGraphsOfMap(const std::filesystem::path& path);

/// Throws InputError unless the path leads to a map.
XmlMap openMap(const std::filesystem::path& path);

/// Reads the map afresh and under a lock, so that edits and other bakes made in the meantime are kept, and commits to
/// `output` what `edit` writes. A zip gets its other entries back. Says on `notices` if it has to wait for the lock.
/// Throws OutputError, and changes nothing, if another program changes the map at that very time.
void rewriteMap(const std::filesystem::path& path, AtomicFile& output, std::ostream& notices,
                const std::function<void(const XmlMap&, const TextSink&)>& edit);

}  // namespace navbake
