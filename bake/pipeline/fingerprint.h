#pragma once

#include <string>

#include "bake/model/graph.h"
#include "bake/pipeline/settings.h"

namespace navbake {

/// 32 hexadecimal digits that stand for what was read from a level. It covers the files that the level refers to,
/// and not its path, its comments or any graph that is embedded in it.
std::string hashOfScene(const Scene& scene);

/// The level's part of Graph::inputs: that hash, and where there are any, digests of the other names of objects and of
/// the tags that were given by shape. They are kept apart, so that the hash stays the one that version 0.1 stored.
Properties digestsOf(const Scene& scene);

/// 32 hexadecimal digits that stand for all that a graph was made from: its method, agent, settings and inputs.
std::string hashOfInputs(const Graph& graph);

/// The same for the settings that the links and graph of a tile depend on. Starts and the config's tables are left out,
/// since they show in the tiles that they concern.
std::string hashOfTileSettings(const BakeSettings& settings, const AgentProfile& agent, const Frame& frame);

/// The same for all settings.
std::string hashOfSettings(const BakeSettings& settings);

/// For Graph::inputs: the level's digests, the hash of the config's tables, the starts, the sites and `--no-links`.
Properties inputsOf(Properties levelDigests, const BakeSettings& settings);

/// The settings that a graph records: all but the config's tables.
BakeSettings recordedSettingsOf(const Graph& graph);

}  // namespace navbake
