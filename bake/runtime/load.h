// From a graph file, a map with graphs in it, or a pack, to a graph that can be searched.
#pragma once

#include <filesystem>
#include <functional>

#include "bake/runtime/nav_graph.h"

namespace navbake {

/// Which of a file's graphs to take, with all its sectors. An empty name stands for the first that is there.
struct GraphChoice {
  std::string method;
  std::string agent;
};

/// A failure names the file, the line or the node, and the cause.
Result<NavGraph> loadGraph(const std::filesystem::path& path, const GraphChoice& choice = {});
/// The same from a file's bytes, which are not needed afterwards. `source` names them in a failure.
Result<NavGraph> loadGraphFromMemory(std::string_view bytes, const GraphChoice& choice = {},
                                     const std::string& source = "memory");

/// Bytes that a game reads in its own way, such as from its archives.
struct ByteSource {
  std::string name;  ///< for messages
  std::uint64_t size = 0;
  /// Gives `count` bytes from an offset, or fewer at the end or on a failure.
  std::function<std::string(std::uint64_t offset, std::size_t count)> read;
};

/// The bytes must outlive it.
ByteSource sourceOf(std::string_view bytes, std::string name = "memory");
Result<NavGraph> loadGraph(const ByteSource& file, const GraphChoice& choice = {});

/// Reads only a pack's index, and gives a graph with no tile loaded. The graph keeps the file or the source, to read
/// tiles from.
Result<NavGraph> openPack(const std::filesystem::path& path, const GraphChoice& choice = {});
Result<NavGraph> openPack(ByteSource pack, const GraphChoice& choice = {});

/// The sectors that were chosen. In a map they need not follow each other.
Result<std::vector<Graph>> chooseGraphs(std::vector<Graph> graphs, const GraphChoice& choice);

}  // namespace navbake
