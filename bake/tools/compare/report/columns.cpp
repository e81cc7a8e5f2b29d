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
  const auto now = method.figures.find(column.figure);
  if (now == method.figures.end()) return "-";
  std::string text = fixedNumber(now->second, column.decimals);
  if (before == nullptr || column.isTiming || cellOf(column, *before) == text ||
      !before->figures.contains(column.figure)) {
    return text;
  }
  return text + " (was " + cellOf(column, *before) + ")";
}

const MethodResult* earlierResultOf(const LevelResult& level, const MethodResult& method, const Comparison* baseline) {
  const LevelResult* before = baseline == nullptr ? nullptr : counterpartOf(level, *baseline);
  if (before == nullptr) return nullptr;
  const auto found = std::ranges::find(before->methods, method.method, &MethodResult::method);
  return found == before->methods.end() ? nullptr : &*found;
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
