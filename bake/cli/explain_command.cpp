#include "bake/cli/commands.h"
#include "bake/cli/load_options.h"
#include "bake/cli/load_plugins.h"
#include "bake/cli/queries.h"
#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/tools/explain/explain.h"
#include "formats/file/json.h"

namespace navbake {
namespace {

Json jsonOfExplanation(const Explanation& explanation) {
  Json reasons = Json::array();
  for (const Reason& reason : explanation.reasons) {
    Json& entry = reasons.emplace_back(Json{{"cause", reason.cause}, {"text", reason.text}});
    if (reason.at) entry["at"] = jsonOf(*reason.at);
    if (!reason.object.empty()) entry["object"] = reason.object;
    if (!reason.change.empty()) entry["change"] = reason.change;
  }
  return {{"found", explanation.yes}, {"summary", explanation.summary}, {"reasons", reasons}};
}

}  // namespace

int explainCommand(Words words, const Console& console) {
  const Registry registry = loadPlugins(words);
  Arguments arguments("bake explain", "Says why there is no node at a place, or no route between two.");
  arguments.addValues("LEVEL", "As for a bake");
  arguments.addValue("--at", "X,Y,Z", "The place, in the level's axes and units");
  arguments.addValue("--from", "X,Y,Z", "In place of that, where a route starts");
  arguments.addValue("--to", "X,Y,Z", "Where it ends");
  arguments.addSwitch("--json", "Print JSON");
  arguments.addOptions(registry.infos(), OptionScope::kInput);
  if (!arguments.parse(words, console.out)) return 0;

  const bool ofPlace = arguments.has("--at");
  if (ofPlace == arguments.has("--from") || ofPlace == arguments.has("--to")) {
    throw InputError("give either --at=X,Y,Z, or --from=X,Y,Z and --to=X,Y,Z");
  }
  const auto pointOf = [&](const char* flag) { return pointFrom(arguments.value(flag), flag); };
  const Vec3 first = pointOf(ofPlace ? "--at" : "--from");
  const Vec3 second = ofPlace ? first : pointOf("--to");
  const std::vector<std::string> names = arguments.values("LEVEL");
  const std::vector<std::filesystem::path> levels(names.begin(), names.end());
  LoadedOptions options = loadOptions(arguments, levels[0], UnknownTables::kRefuse);
  validate(options.bake, registry);
  BakeSettings& settings = options.bake;
  if (!settings.agents.empty()) settings.agent = std::exchange(settings.agents, {})[0];
  settings.methods.resize(1);
  Explanation explanation;
  runWithThreads(options.threads, [&] {
    const Scene scene = importWithWarnings(levels, options, console.err);
    if (!isWithinWorld(scene.frame.toWorking(first)) || !isWithinWorld(scene.frame.toWorking(second))) {
      throw InputError("the point is more than 1000 km from the origin");
    }
    const Inquiry inquiry{scene, settings, registry};
    explanation = ofPlace ? explainPlace(inquiry, first) : explainRoute(inquiry, first, second);
  });
  if (arguments.has("--json")) {
    print(jsonOfExplanation(explanation), console.out);
  } else {
    console.out << explanation.summary << "\n";
    const std::vector<Reason>& reasons = explanation.reasons;
    for (std::size_t i = 0; i < reasons.size(); ++i) {
      const Reason& reason = reasons[i];
      console.out << "  " << reason.text << "\n";
      const bool isShared = i + 1 < reasons.size() && reasons[i + 1].change == reason.change;
      if (!reason.change.empty() && !isShared) console.out << "    What would change it: " << reason.change << "\n";
    }
  }
  return explanation.yes ? 0 : 1;
}

}  // namespace navbake
