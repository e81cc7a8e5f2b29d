#include "bake/tools/compare/report/columns.h"

#include "bake/core/text.h"

namespace navbake {
namespace {

std::string fixedNumber(double value, int decimals) {
  std::string text = formatNumber(value, decimals);
  if (decimals > 0 && text.find('.') == std::string::npos) text += '.';
  if (decimals > 0) text.resize(text.find('.') + 1 + static_cast<std::size_t>(decimals), '0');
  return text;
}

}  // namespace

std::string cellOf(const Column& column, const MethodResult& method, const MethodResult* before) {
  const auto now = method.figure(column.figure);
  if (!now) return "-";
  const auto then = before == nullptr || column.isTiming ? std::nullopt : before->figure(column.figure);
  const std::string text = fixedNumber(*now, column.decimals);
  const std::string was = then ? fixedNumber(*then, column.decimals) : text;
  return was == text ? text : text + " (was " + was + ")";
}

std::string titleOf(const LevelResult& level) {
  return level.agent.empty() || level.agent == AgentProfile{}.name ? level.level
                                                                   : level.level + " for " + inQuotes(level.agent);
}

std::string edgeTypesOf(const MethodResult& method) {
  std::vector<std::string> parts;
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) {
    const auto found = method.edgeTypes.find(std::string(nameOf(EdgeType(type))));
    if (found != method.edgeTypes.end()) {
      parts.push_back(std::to_string(found->second).append(" ").append(found->first));
    }
  }
  return joined(parts);
}

std::vector<std::string> problemsOf(const LevelResult& level) {
  std::vector<std::string> problems = level.failures;
  if (!level.error.empty()) problems.push_back(level.error);
  for (const MethodResult& method : level.methods) {
    if (!method.error.empty()) problems.push_back((method.method + ": ").append(method.error));
    for (const std::string& failure : method.failures) problems.push_back((method.method + ": ").append(failure));
  }
  return problems;
}

std::string adviceOf(const LevelResult& level) {
  return level.advice.method.empty() ? "" : "Use " + level.advice.method + ": " + level.advice.reason + ".";
}

std::string verdictOf(const Comparison& comparison) {
  std::size_t count = comparison.errors.size();
  for (const LevelResult& level : comparison.levels) count += problemsOf(level).size();
  return comparison.passes() ? "All checks pass." : countOf(count, "check") + " failed.";
}

}  // namespace navbake
