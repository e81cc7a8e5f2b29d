// The compact form of a graph file, for shipping. docs/graph-format.md describes it.
#pragma once

#include <span>
#include <string>

#include "bake/model/graph.h"

namespace navbake {

inline constexpr std::uint32_t kPackVersion = 1;

bool isPack(std::string_view bytes);

/// Nothing is lost: unpackGraphs gives graphs equal to these. Edges must lead to nodes that are there.
std::string packGraphs(std::vector<Graph> graphs);

/// The signature, the version, the checksum and the size, and then `body`.
std::string withPackHeader(const std::string& body);

/// Throws InputError, naming `source`, if the bytes are cut short, damaged or of a newer version.
std::vector<Graph> unpackGraphs(std::string_view bytes, const std::string& source);

}  // namespace navbake
