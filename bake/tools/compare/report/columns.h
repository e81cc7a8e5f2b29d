// What the tables of a comparison share.
#pragma once

#include "bake/tools/compare/comparison.h"

namespace navbake {

struct Column {
  const char* figure = "";
  const char* heading = "";
  int decimals = 0;
  bool isTiming = false;  ///< so its change from a baseline is noise
};

inline constexpr std::array<Column, 15> kColumns{{{"nodes", "nodes"},
                                                  {"edges", "edges"},
                                                  {"bytes", "bytes"},
                                                  {"bake_seconds", "bake s", 3, true},
                                                  {"covered", "covered %", 1},
                                                  {"components", "parts"},
                                                  {"invalid_edges", "invalid"},
                                                  {"solved", "solved %", 1},
                                                  {"ratio_mean", "mean", 3},
                                                  {"ratio_p95", "p95", 3},
                                                  {"ratio_worst", "worst", 3},
                                                  {"ratio_unsmoothed", "raw", 3},
                                                  {"expanded", "expanded"},
                                                  {"query_microseconds", "query us", 1, true},
                                                  {"worst_query_microseconds", "worst us", 1, true}}};

inline constexpr const char* kColumnsNote =
    "mean, p95 and worst are path length over the shortest; raw is the mean from node to node, unsmoothed.";

/// A figure with all its decimals, and its change if there is a baseline; or "-".
std::string cellOf(const Column& column, const MethodResult& method, const MethodResult* before = nullptr);

/// The level, with its agent unless that is the default one.
std::string titleOf(const LevelResult& level);
/// "858 walk, 32 stairs"
std::string edgeTypesOf(const MethodResult& method);
/// Its errors and failures, each with its method.
std::vector<std::string> problemsOf(const LevelResult& level);
/// A sentence, or nothing.
std::string adviceOf(const LevelResult& level);
std::string verdictOf(const Comparison& comparison);

}  // namespace navbake
