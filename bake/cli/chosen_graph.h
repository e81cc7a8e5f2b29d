// What the commands that search one graph of a file share.
#pragma once

#include "bake/cli/arguments.h"
#include "bake/cli/output_guard.h"
#include "bake/runtime/nav_graph.h"

namespace navbake {

/// Adds GRAPH, --method and --agent.
void addGraphArguments(Arguments& arguments,
                       const std::string& methodHelp = "Which graph of the file to use [the first]");

/// The sectors that those name, and the same ready to search. Both throw InputError.
std::vector<Graph> chosenSectors(const Arguments& arguments);
NavGraph searchable(std::span<const Graph> sectors, const std::string& source);

/// The same in one step, which takes a pack's tiles as they are.
NavGraph chosenGraph(const Arguments& arguments);

/// The sectors of each method and agent, or of those that --method and --agent name. Throws InputError for none.
std::vector<std::vector<Graph>> levelsIn(std::vector<Graph> graphs, const Arguments& arguments,
                                         const std::string& source);

/// The value of a flag, or `otherwise` if it is not given. Throws InputError if it is no number in the range.
double numberFrom(const Arguments& arguments, const std::string& flag, double least, double most, double otherwise);
std::uint64_t wholeNumberFrom(const Arguments& arguments, const std::string& flag, double least, double most,
                              std::uint64_t otherwise);

/// The file that -o names, or else the input's name with this ending. Throws InputError if that would destroy a file
/// of another kind.
std::filesystem::path outputBeside(const Arguments& arguments, const std::filesystem::path& input, const char* ending,
                                   const OutputKind& kind);

}  // namespace navbake
