// What the config's [compare] table can set.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

namespace navbake {

/// A limit on one figure of a method's result.
struct Gate {
  enum class Kind : std::uint8_t {
    kAtLeast,
    kAtMost,
    kGrowth,  ///< over the baseline, in percent of it
    kLoss,
    kRise,  ///< over the baseline, in the figure's own unit
    kFall,
  };

  std::string_view key;
  std::string_view figure;  ///< its name in the JSON
  Kind kind = Kind::kAtMost;
  std::optional<double> standard;  ///< with none, it gates nothing unless the config asks
};

inline constexpr std::array<Gate, 24> kGates{{
    {"min-covered", "covered", Gate::Kind::kAtLeast},
    {"min-solved", "solved", Gate::Kind::kAtLeast},
    {"max-invalid-edges", "invalid_edges", Gate::Kind::kAtMost, 0},
    {"max-components", "components", Gate::Kind::kAtMost},
    {"max-nodes", "nodes", Gate::Kind::kAtMost},
    {"max-edges", "edges", Gate::Kind::kAtMost},
    {"max-bytes", "bytes", Gate::Kind::kAtMost},
    {"max-mean-ratio", "ratio_mean", Gate::Kind::kAtMost},
    {"max-p95-ratio", "ratio_p95", Gate::Kind::kAtMost},
    {"max-worst-ratio", "ratio_worst", Gate::Kind::kAtMost},
    {"max-bake-seconds", "bake_seconds", Gate::Kind::kAtMost},
    {"max-query-microseconds", "query_microseconds", Gate::Kind::kAtMost},
    {"max-detour", "detour", Gate::Kind::kAtMost, 50},
    {"ground-loss", "area", Gate::Kind::kLoss, 1},
    {"queries-loss", "queries", Gate::Kind::kLoss, 10},
    {"solved-loss", "solved", Gate::Kind::kFall, 0},
    {"components-rise", "components", Gate::Kind::kRise, 0},
    {"length-growth", "mean_length", Gate::Kind::kGrowth, 2},
    {"ratio-growth", "ratio_mean", Gate::Kind::kGrowth, 2},
    {"nodes-growth", "nodes", Gate::Kind::kGrowth, 25},
    {"bytes-growth", "bytes", Gate::Kind::kGrowth, 25},
    {"expanded-growth", "expanded", Gate::Kind::kGrowth, 50},
    {"bake-time-growth", "bake_seconds", Gate::Kind::kGrowth},
    {"query-time-growth", "query_microseconds", Gate::Kind::kGrowth},
}};

struct Thresholds {
  std::size_t queries = 500;
  std::uint64_t seed = 1;
  /// By a gate's key, or by "METHOD.KEY". Nothing turns a gate off.
  std::map<std::string, std::optional<double>> limits;

  [[nodiscard]] std::optional<double> limitOf(const Gate& gate, const std::string& method) const {
    for (const std::string& key : {method + "." + std::string(gate.key), std::string(gate.key)}) {
      if (const auto found = limits.find(key); found != limits.end()) return found->second;
    }
    return gate.standard;
  }
};

}  // namespace navbake
