// The methods side by side, on one level or several. Lengths and areas are in metres, and points in a level's own axes.
#pragma once

#include "bake/tools/compare/thresholds.h"
#include "bake/tools/verify/verify.h"

namespace navbake {

/// A query that every method is asked.
struct Trip {
  PathEnd from;
  PathEnd to;
  double shortest = 0;  ///< when it was drawn
};

struct MethodResult {
  std::string method;
  std::string error;  ///< why it has no figures
  std::map<std::string, double> figures;
  std::map<std::string, std::size_t> edgeTypes;
  std::map<std::string, std::string> examples;  ///< where to look, for a figure that may be bad
  std::vector<double> ratios;                   ///< of each path to the shortest, in order of size
  std::vector<std::string> failures;
  std::vector<Graph> graphs;  ///< only if they were asked for

  [[nodiscard]] std::optional<double> figure(std::string_view name) const;
};

struct Advice {
  std::string method;  ///< empty if none could be baked
  std::string reason;
};

/// One level for one agent.
struct LevelResult {
  std::string level;
  std::string agent;
  std::string error;
  Properties settings;
  std::vector<Trip> trips;
  std::vector<MethodResult> methods;
  std::vector<std::string> failures;  ///< that are no one method's
  Advice advice;
};

struct Comparison {
  std::vector<LevelResult> levels;
  std::vector<std::string> notes;
  std::vector<std::string> errors;  ///< that are no one level's

  [[nodiscard]] bool hasErrors() const;
  /// The one verdict, which every report and the exit status give.
  [[nodiscard]] bool passes() const;
};

struct ComparisonJob {
  const Scene& scene;
  const BakeSettings& settings;  ///< with one agent, and all the methods
  const Registry& registry;
  std::span<const RouteRule> routes;
  const Thresholds& thresholds;
  const LevelResult* baseline = nullptr;  ///< whose queries are asked again
  bool keepsGraphs = false;
};

/// A method that fails gets an error, and the others go on. Throws InputError if there is nowhere to stand.
void measure(const ComparisonJob& job, LevelResult& result);

/// The same level and agent, by its path or else by its file's name; or null.
const LevelResult* counterpartOf(const LevelResult& level, const Comparison& baseline);
/// The same method in the baseline, or null.
const MethodResult* earlierResultOf(const LevelResult& level, const MethodResult& method, const Comparison* baseline);

/// Adds a failure for each gate that is passed, and for a baseline that is not of the same thing.
void judge(LevelResult& level, const Thresholds& thresholds, const Comparison* baseline);

/// Of the methods that pass, if any does: the smallest graph among those that serve the level about as well as the
/// best.
void recommend(LevelResult& level);

}  // namespace navbake
