#include <sstream>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/tools/compare/report/comparison_report.h"
#include "formats/file/json.h"

namespace navbake {
namespace {

constexpr int kComparisonVersion = 1;

/// One line of text, so that a baseline stays short enough to commit. The sectors of a world follow.
Json jsonOfTrip(const Trip& trip) {
  const std::string text =
      formatPoint(trip.from.point, 9) + " " + formatPoint(trip.to.point, 9) + " " + formatNumber(trip.shortest);
  return trip.from.sector.empty() ? Json(text) : Json{text, trip.from.sector, trip.to.sector};
}

Trip tripOf(const Json& json) {
  const std::string text = json.is_array() ? json.at(0) : json;
  std::array<std::string, 3> words;
  std::istringstream(text) >> words[0] >> words[1] >> words[2];
  const auto from = parsePoint(words[0]);
  const auto to = parsePoint(words[1]);
  const double shortest = parseNumber(words[2]).value_or(0);
  if (!from || !to || shortest <= 0) {
    throw InputError("the query " + inQuotes(text) + " is not two points and a length");
  }
  return {{*from, json.is_array() ? json.at(1).get<std::string>() : ""},
          {*to, json.is_array() ? json.at(2).get<std::string>() : ""},
          shortest};
}

Json jsonOfMethod(const LevelResult& level, const MethodResult& method) {
  Json json{{"level", level.level}, {"method", method.method}, {"agent", level.agent}};
  if (!method.error.empty()) json["error"] = method.error;
  for (const auto& [name, value] : method.figures) {
    json[name] = value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(rounded(value));
  }
  json["edge_types"] = method.edgeTypes;
  json["failures"] = method.failures;
  return json;
}

void readResult(const Json& json, Comparison& baseline) {
  const auto level = std::ranges::find_if(baseline.levels, [&](const LevelResult& known) {
    return json.at("level") == known.level && json.at("agent") == known.agent;
  });
  if (level == baseline.levels.end()) throw InputError("its level is not among \"levels\"");
  if (json.contains("error")) return;
  for (const char* name : {"nodes", "area", "components", "queries"}) static_cast<void>(json.at(name));
  MethodResult& method = level->methods.emplace_back(MethodResult{.method = json.at("method")});
  for (const auto& [name, value] : json.items()) {
    const bool gated = std::ranges::count(kGates, name, &Gate::figure) > 0;
    if (gated && !value.is_number()) throw InputError(inQuotes(name).append(" is not a number"));
    if (value.is_number()) method.figures[name] = value;
  }
}

/// The parser calls itself once for each level of nesting when it copies or frees.
Json parseShallow(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 16) throw InputError("it is nested too deeply");
    return true;
  });
}

}  // namespace

std::string comparisonAsJson(const Comparison& comparison) {
  Json results = Json::array();
  Json levels = Json::array();
  Json recommended = Json::object();
  for (const LevelResult& level : comparison.levels) {
    const Json advice{{"method", level.advice.method}, {"reason", level.advice.reason}};
    if (!level.advice.method.empty() && !recommended.contains(level.level)) recommended[level.level] = advice;
    for (const MethodResult& method : level.methods) results.push_back(jsonOfMethod(level, method));
    Json& entry =
        levels.emplace_back(Json{{"level", level.level}, {"agent", level.agent}, {"failures", level.failures}});
    if (!level.error.empty()) entry["error"] = level.error;
    if (!level.advice.method.empty()) entry["recommended"] = advice;
    entry["settings"] = level.settings;
    Json& queries = entry["queries"] = Json::array();
    for (const Trip& trip : level.trips) queries.push_back(jsonOfTrip(trip));
  }
  std::ostringstream out;
  print({{"version", kComparisonVersion},
         {"ok", comparison.passes()},
         {"errors", comparison.errors},
         {"recommended", recommended},
         {"results", results},
         {"notes", comparison.notes},
         {"levels", levels}},
        out);
  return out.str();
}

Comparison readBaseline(const std::string& text, const std::string& source) {
  Comparison baseline;
  std::string place;
  const auto failure = [&](std::string cause) {
    cause.erase(0, cause.starts_with('[') ? cause.find("] ") + 2 : 0);
    return InputError(source + ": is no baseline from 'bake compare --json': " + place + cause);
  };
  try {
    const Json json = parseShallow(decodeText(text));
    if (json.at("version") != kComparisonVersion) throw InputError("it has the version " + json.at("version").dump());
    for (const Json& entry : json.at("levels").get<std::vector<Json>>()) {
      place = "in level " + std::to_string(baseline.levels.size() + 1).append(", ");
      LevelResult& level = baseline.levels.emplace_back(
          LevelResult{entry.at("level"), entry.at("agent"), entry.value("error", ""), entry.at("settings")});
      for (const Json& query : entry.at("queries")) level.trips.push_back(tripOf(query));
    }
    std::size_t number = 0;
    place.clear();
    for (const Json& entry : json.at("results")) {
      place = "in result " + std::to_string(++number).append(", ");
      readResult(entry, baseline);
    }
  } catch (const Json::exception& error) {
    throw failure(error.what());
  } catch (const InputError& error) {
    throw failure(error.what());
  }
  return baseline;
}

}  // namespace navbake
