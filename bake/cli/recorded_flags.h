// Which settings of a bake came from flags, so that `verify` can repeat the command with the config as it is now.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "bake/cli/arguments.h"
#include "bake/model/graph.h"

namespace navbake {

/// The value of the input "flags": the names of those that were given and that decide a graph. It is empty, and so not
/// recorded, unless the config has such settings too.
std::string flagsToRecord(const Arguments& arguments, std::span<const Option> flags, const Options& options);

/// What a graph says of the command that baked it.
class RecordedFlags {
 public:
  /// `arguments` are those of the present command.
  RecordedFlags(const Graph& graph, const Arguments& arguments);

  /// Whether the graph tells flags from the config. If not, all its settings are taken as from flags.
  [[nodiscard]] bool areKnown() const { return known_; }
  [[nodiscard]] bool has(const std::string& flag) const { return !known_ || flags_.contains(flag); }
  /// Sets what the flags set, but for the choice of agents and methods.
  void applyTo(Options& options, std::span<const Option> flags) const;

 private:
  [[nodiscard]] std::vector<std::string> valuesOf(const Option& option) const;

  const Graph& graph_;
  std::set<std::string> flags_;
  bool known_ = false;
};

}  // namespace navbake
