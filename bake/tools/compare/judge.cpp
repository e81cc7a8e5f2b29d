#include <filesystem>

#include "bake/core/text.h"
#include "bake/tools/compare/comparison.h"

namespace navbake {
namespace {

/// A baseline holds its figures to six places.
constexpr double kBaselineRounding = 1e-5;

/// How a figure passes a gate, if it does.
std::optional<std::string> breachOf(const Gate& gate, double limit, double now, std::optional<double> before) {
  const std::string is = std::string(gate.figure) + " is " + formatNumber(now);
  const std::string rule = " (" + std::string(gate.key) + " = " + formatExact(limit) + ")";
  if (gate.kind == Gate::Kind::kAtLeast || gate.kind == Gate::Kind::kAtMost) {
    const bool breached = gate.kind == Gate::Kind::kAtMost ? now > limit : now < limit;
    return breached ? std::optional(is + rule) : std::nullopt;
  }
  if (!before) return std::nullopt;
  const bool relative = gate.kind == Gate::Kind::kGrowth || gate.kind == Gate::Kind::kLoss;
  const bool upward = gate.kind == Gate::Kind::kGrowth || gate.kind == Gate::Kind::kRise;
  const double worsening = upward ? now - *before : *before - now;
  if (worsening <= (relative ? *before * limit / 100 : limit) + kBaselineRounding) return std::nullopt;
  return is + ", and was " + formatNumber(*before) + rule;
}

void judgeMethod(MethodResult& method, const Thresholds& thresholds, const MethodResult* before) {
  for (const Gate& gate : kGates) {
    const auto limit = thresholds.limitOf(gate, method.method);
    const auto now = method.figure(gate.figure);
    const auto then = before == nullptr ? std::nullopt : before->figure(gate.figure);
    auto breach = limit && now ? breachOf(gate, *limit, *now, then) : std::nullopt;
    if (!breach) continue;
    const auto example = method.examples.find(std::string(gate.figure));
    if (example != method.examples.end()) breach->append(": ") += example->second;
    method.failures.push_back(std::move(*breach));
  }
}

std::vector<std::string> differencesOf(Properties now, Properties before) {
  for (const auto& entry : before) now.emplace(entry.first, "");
  std::vector<std::string> differences;
  for (const auto& [key, value] : now) {
    if (before[key] == value) continue;
    const auto shown = [](const std::string& text) { return text.empty() ? "not set" : inQuotes(text, 40); };
    differences.push_back((key + " was ").append(shown(before[key])).append(" and is ").append(shown(value)));
  }
  return differences;
}

}  // namespace

std::optional<double> MethodResult::figure(std::string_view name) const {
  const auto found = figures.find(std::string(name));
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

bool Comparison::hasErrors() const {
  return !errors.empty() || std::ranges::any_of(levels, [](const LevelResult& level) {
    return !level.error.empty() ||
           std::ranges::any_of(level.methods, [](const MethodResult& method) { return !method.error.empty(); });
  });
}

bool Comparison::passes() const {
  return !hasErrors() && std::ranges::none_of(levels, [](const LevelResult& level) {
    return !level.failures.empty() ||
           std::ranges::any_of(level.methods, [](const MethodResult& method) { return !method.failures.empty(); });
  });
}

const LevelResult* counterpartOf(const LevelResult& level, const Comparison& baseline) {
  const LevelResult* best = nullptr;
  std::ptrdiff_t mostShared = 0;
  const auto partsOf = [](const std::string& name) {
    const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
    std::vector<std::filesystem::path> parts(path.begin(), path.end());
    std::erase(parts, std::filesystem::path());
    return parts;
  };
  const auto own = partsOf(level.level);
  for (const LevelResult& other : baseline.levels) {
    const auto parts = partsOf(other.level);
    const std::ptrdiff_t shared =
        std::ranges::mismatch(own.rbegin(), own.rend(), parts.rbegin(), parts.rend()).in1 - own.rbegin();
    if (other.agent != level.agent || !other.error.empty() || shared <= mostShared) continue;
    mostShared = shared;
    best = &other;
  }
  return best;
}

const MethodResult* earlierResultOf(const LevelResult& level, const MethodResult& method, const Comparison* baseline) {
  const LevelResult* before = baseline == nullptr ? nullptr : counterpartOf(level, *baseline);
  if (before == nullptr) return nullptr;
  const auto found = std::ranges::find(before->methods, method.method, &MethodResult::method);
  return found == before->methods.end() ? nullptr : &*found;
}

void judge(LevelResult& level, const Thresholds& thresholds, const Comparison* baseline) {
  const LevelResult* before = baseline == nullptr ? nullptr : counterpartOf(level, *baseline);
  if (baseline != nullptr && before == nullptr) {
    level.failures.emplace_back("the baseline was made with other levels or agents, and lacks this one; make it again");
  }
  if (before != nullptr && before->settings != level.settings) {
    level.failures.push_back("the baseline was made with other settings: " +
                             joined(differencesOf(level.settings, before->settings), "; "));
  }
  for (MethodResult& method : level.methods) {
    const MethodResult* old = earlierResultOf(level, method, baseline);
    if (before != nullptr && old == nullptr) {
      method.failures.emplace_back("the baseline lacks this method; make it again");
    }
    judgeMethod(method, thresholds, old);
  }
}

}  // namespace navbake
