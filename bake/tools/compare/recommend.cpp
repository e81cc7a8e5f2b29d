// Chooses a method by figures that are the same in every run, so that the advice does not come and go with the load.
#include "bake/core/text.h"
#include "bake/tools/compare/comparison.h"

namespace navbake {
namespace {

/// Keeps the methods that come within `slack` of the best figure.
struct Criterion {
  const char* figure = "";
  double sign = 1;  // -1 if more is better
  double slack = 0;
  const char* loss = "";
};

constexpr std::array<Criterion, 6> kCriteria{{{"solved", -1, 0, "fewer routes"},
                                              {"covered", -1, 0.5, "less ground"},
                                              {"ratio_mean", 1, 0.02, "longer paths"},
                                              {"ratio_worst", 1, 0.15, "a longer worst path"},
                                              {"bytes", 1, 0, "a larger graph"},
                                              {"expanded", 1, 0, "a longer search"}}};

}  // namespace

void recommend(LevelResult& level) {
  std::vector<const MethodResult*> left;
  for (const MethodResult& method : level.methods) {
    if (method.error.empty()) left.push_back(&method);
  }
  if (left.empty()) return;
  std::vector<std::string> losses;
  const auto keepBest = [&](const auto& scoreOf, double slack, const char* loss) {
    const double best = scoreOf(std::ranges::min(left, {}, scoreOf));
    std::vector<std::string> names;
    std::erase_if(left, [&](const MethodResult* method) {
      const bool loses = scoreOf(method) > best + slack;
      if (loses) names.push_back(method->method);
      return loses;
    });
    if (names.empty()) return;
    const std::string last = names.back();
    names.pop_back();
    losses.push_back((names.empty() ? last + " has " : joined(names) + " and " + last + " have ") + loss);
  };
  keepBest([](const MethodResult* method) { return method->failures.empty() ? 0.0 : 1.0; }, 0, "failed checks");
  if (!left[0]->failures.empty()) losses.emplace_back("no method passes its checks");
  for (const Criterion& criterion : kCriteria) {
    const auto scoreOf = [&](const MethodResult* method) {
      const auto figure = method->figure(criterion.figure);
      return figure ? criterion.sign * *figure : kInfinity;
    };
    keepBest(scoreOf, criterion.slack, criterion.loss);
  }
  level.advice = {left[0]->method,
                  losses.empty() ? "no other method that was baked does better" : joined(losses, "; ")};
}

}  // namespace navbake
