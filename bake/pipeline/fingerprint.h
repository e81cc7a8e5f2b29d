#pragma once

#include <string>

#include "bake/model/graph.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// 32 hexadecimal digits that stand for what was read from a level. It covers the files that the level refers to,
/// and not its path, its comments or any graph that is embedded in it.
std::string hashOfScene(const Scene& scene);

/// 32 hexadecimal digits that stand for all that a graph was made from.
std::string hashOfInputs(const std::string& sceneHash, const BakeSettings& settings, const Graph& graph);

/// For Graph::inputs: the hashes of the level and of the config's tables, the starts, the sites and `--no-links`.
Properties inputsOf(const std::string& sceneHash, const BakeSettings& settings);

/// The settings that a graph records: all but the config's tables.
BakeSettings recordedSettingsOf(const Graph& graph);

}  // namespace navbake
