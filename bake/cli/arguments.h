#pragma once

#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "bake/cli/config/options.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace navbake {

enum class OptionScope : std::uint8_t {
  kAll,
  kInput,  ///< those that decide a graph, and not where it goes
  kLevel,  ///< those that say how to read a level
};

/// One command's arguments. CLI11 splits the words; values stay text, to be checked by whoever reads them.
class Arguments {
 public:
  Arguments(const std::string& command, const std::string& description, const std::string& footer = "");
  ~Arguments();

  /// `names` is as "-o,--output", or a bare word for a required positional argument.
  void addValue(const std::string& names, const std::string& placeholder, const std::string& help,
                const std::string& group = "Options");
  /// A positional argument that may be left out.
  void addOptionalValue(const std::string& name, const std::string& help);
  /// A positional argument that takes one value or more.
  void addValues(const std::string& name, const std::string& help);
  void addSwitch(const std::string& names, const std::string& help, const std::string& group = "Options");
  /// Adds --config, and the flags of the options that are in `scope`.
  void addOptions(const std::vector<PluginInfo>& plugins, OptionScope scope);
  /// All that a config may hold.
  [[nodiscard]] std::span<const Option> known() const { return known_; }
  /// Those of them that the command has flags for.
  [[nodiscard]] std::span<const Option> flags() const { return flags_; }

  /// Returns false if help was asked for, and printed. Throws InputError.
  bool parse(std::span<const std::string> words, std::ostream& out);

  /// Reads the flags that have been added, and passes over all other words.
  void parseKnown(std::span<const std::string> words);

  /// False for a switch that was last given as --switch=false.
  [[nodiscard]] bool has(const std::string& name) const;
  /// The last value given.
  [[nodiscard]] std::string value(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> values(const std::string& name) const;

 private:
  std::unique_ptr<CLI::App> app_;
  std::vector<Option> known_;
  std::vector<Option> flags_;
};

}  // namespace navbake
