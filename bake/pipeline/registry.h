#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "bake/pipeline/plugin.h"

namespace navbake {

/// The plugins that a bake may use. Annotators run in the order in which they were added, but link finders first
/// and those that ask for it last.
class Registry {
 public:
  /// Throws InputError if the name is taken.
  void add(std::unique_ptr<const Generator> generator);
  void add(std::unique_ptr<const Annotator> annotator);

  /// Throws InputError, listing the known methods, if there is none of that name.
  [[nodiscard]] const Generator& generator(const std::string& method) const;
  [[nodiscard]] const std::vector<std::unique_ptr<const Generator>>& generators() const { return generators_; }
  [[nodiscard]] const std::vector<std::unique_ptr<const Annotator>>& annotators() const { return annotators_; }
  /// Of every plugin, generators first.
  [[nodiscard]] std::vector<PluginInfo> infos() const;

 private:
  void requireNewName(const Plugin& plugin);

  std::set<std::string> names_;
  std::vector<std::unique_ptr<const Generator>> generators_;
  std::vector<std::unique_ptr<const Annotator>> annotators_;
};

}  // namespace navbake
