// The config's lists of tables. Private to the config reader.
#pragma once

#include "bake/cli/config/options.h"
#include "bake/cli/config/toml_values.h"

namespace navbake {

double numberWithin(const Value& value, double least, double most);
std::uint64_t wholeNumberWithin(const Value& value, double least, double most);
bool isOn(const Value& entry, std::string_view key, bool otherwise = false);
/// The types of edge that a list of words names.
std::vector<EdgeType> edgeTypesIn(const Value& list);

/// Reads [[waypoint]], [[area]], [[link]], [[edit]], [[object]] or [[route]]. Returns false if the value is none of
/// them. Named agents must have been read already.
bool readRuleList(const Value& list, Options& options);

}  // namespace navbake
