#include "bake/pipeline/registry.h"

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {

void Registry::add(std::unique_ptr<const Generator> generator) {
  requireNewName(*generator);
  generators_.push_back(std::move(generator));
}

void Registry::add(std::unique_ptr<const Annotator> annotator) {
  requireNewName(*annotator);
  annotators_.push_back(std::move(annotator));
}

const Generator& Registry::generator(const std::string& method) const {
  std::vector<std::string> known;
  for (const auto& generator : generators_) {
    known.push_back(generator->info().name);
    if (known.back() == method) return *generator;
  }
  throw InputError("unknown method " + inQuotes(method) + "; the known ones are " + joined(known));
}

std::vector<PluginInfo> Registry::infos() const {
  std::vector<PluginInfo> all;
  all.reserve(generators_.size() + annotators_.size());
  for (const auto& generator : generators_) all.push_back(generator->info());
  for (const auto& annotator : annotators_) all.push_back(annotator->info());
  return all;
}

void Registry::requireNewName(const Plugin& plugin) {
  const std::string name = plugin.info().name;
  if (!names_.insert(name).second) throw InputError("there is already a plugin called " + inQuotes(name));
}

}  // namespace navbake
