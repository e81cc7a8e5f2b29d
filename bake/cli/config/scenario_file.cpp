#include "bake/cli/config/scenario_file.h"

#include "bake/cli/config/rule_lists.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"

namespace navbake {
namespace {

std::size_t numberOfWord(const Value& value, const std::vector<std::string>& words, const std::string& noun) {
  const auto found = std::ranges::find(words, value.word());
  if (found == words.end()) value.fail(inQuotes(value.word()) + " is not a " + noun + suggestion(value.word(), words));
  return static_cast<std::size_t>(found - words.begin());
}

ScenarioPlace scenarioPlaceOf(const Value& value) {
  const std::string origin = value.place() + value.key + ": ";
  if (!value.node.is_string() || parsePoint(value.word())) return {value.point(), {}, origin};
  return {{}, value.word() == "random" ? "" : value.word(), origin};
}

TimedBlock timedBlockOf(const Value& entry) {
  entry.requireOnly({"at", "radius", "height", "from", "until"});
  TimedBlock block{{entry.require("at", "[X, Y, Z]").point(), numberWithin(entry.require("radius", "0.5"), 1e-6, 1e6),
                    numberWithin(entry.require("height", "2"), 1e-6, 1e6)}};
  if (const auto from = entry.find("from")) block.from = numberWithin(*from, 0, 1e9);
  if (const auto until = entry.find("until")) block.until = numberWithin(*until, block.from, 1e9);
  return block;
}

/// Knows which keys have been read, so that one that does not fit the behaviour is refused.
class SquadReader {
 public:
  SquadReader(const Value& entry, std::size_t number) : entry_(entry) {
    squad_.name = "squad " + std::to_string(number);
    squad_.origin = squad_.at.origin = entry.place();
  }

  Squad run() && {
    if (const auto name = take("name")) squad_.name = name->word();
    if (const auto count = take("count")) squad_.count = wholeNumberWithin(*count, 1, kMostAgents);
    if (const auto at = take("at")) squad_.at = scenarioPlaceOf(*at);
    AgentOptions& options = squad_.options;
    options.actor = Actor(number("radius", 0, 0, 100));
    options.speed = number("speed", options.speed, 0.01, 200);
    // It takes as long as any other to get up to speed, or it would overshoot every bend.
    options.acceleration *= options.speed / AgentOptions{}.speed;
    options.separation = number("separation", options.separation, 0, 100);
    options.avoidance = number("avoidance", options.avoidance, 0, 100);
    options.patience = number("patience", options.patience, 0.1, 3600);
    if (const auto avoid = take("avoid")) {
      for (const EdgeType type : edgeTypesIn(*avoid)) options.actor.forbid(type);
    }
    const auto behaviour = take("behaviour");
    readBehaviour(behaviour ? kBehaviourNames.at(numberOfWord(
                                  *behaviour, {kBehaviourNames.begin(), kBehaviourNames.end()}, "behaviour"))
                            : "seek");
    for (const Value& value : entry_.entries()) {
      if (std::ranges::find(taken_, value.key) == taken_.end()) value.failUnknown(taken_);
    }
    return std::move(squad_);
  }

 private:
  std::optional<Value> take(const std::string& key) {
    taken_.push_back(entry_.key + "." + key);
    return entry_.find(key);
  }
  Value need(const std::string& key, const std::string& example) {
    take(key);
    return entry_.require(key, example);
  }
  double number(const std::string& key, double otherwise, double least, double most) {
    const auto value = take(key);
    return value ? numberWithin(*value, least, most) : otherwise;
  }
  void needThreat() { squad_.places = {scenarioPlaceOf(need("threat", "[X, Y, Z]"))}; }
  void needOther(const std::string& key) {
    const Value other = need(key, "\"player\"");
    squad_.other = other.word();
    if (squad_.other.empty() || squad_.other == squad_.name) other.fail("must be the name of other agents");
  }

  void readPatrol() {
    const Value points = need("points", "[[X, Y, Z], [X, Y, Z]]");
    const toml::array* list = points.node.as_array();
    if (list == nullptr || list->empty() || list->front().is_number()) points.fail("must be a list of places");
    squad_.places = listOf(points.items(), scenarioPlaceOf);
    const auto order = take("order");
    squad_.behaviour =
        Patrol{{},
               order ? Patrol::Order(numberOfWord(*order, {"one-way", "two-way", "cycle"}, "kind of patrol"))
                     : Patrol::Order::kCycle,
               number("pause", 0, 0, 3600)};
  }

  void readHunt() {
    needOther("target");
    Hunt hunt;
    const auto inSpace = take("in-space");
    hunt.hunch = {number("angle", hunt.hunch.angle, 0, 180), number("s-min", hunt.hunch.least, 0, 100),
                  number("s-max", hunt.hunch.most, 0, 100), inSpace && inSpace->boolean()};
    if (hunt.hunch.least > hunt.hunch.most) entry_.fail("s-min is more than s-max");
    hunt.sightRange = number("sight-range", hunt.sightRange, 0, 1e5);
    hunt.attackRange = number("attack-range", hunt.attackRange, 0, 1e5);
    squad_.behaviour = hunt;
  }

  void readBehaviour(std::string_view name) {
    Behaviour& behaviour = squad_.behaviour;
    if (name == "idle") behaviour = Idle{};
    if (name == "wander") behaviour = Wander{number("reach", Wander{}.reach, 0.1, 1e5)};
    if (name == "flock") behaviour = Flock{number("cohesion", 1, 0, 100), number("matching", 1, 0, 100)};
    if (name == "patrol") readPatrol();
    if (name == "hunt") readHunt();
    if (name == "seek") {
      const auto goal = take("to");
      squad_.places = {goal ? scenarioPlaceOf(*goal) : ScenarioPlace{}};
    } else if (name == "pursue") {
      needOther("target");
      behaviour = Pursue{kNoAgent, number("interval", 0, 0, 3600)};
    } else if (name == "flee") {
      entry_.find("threat") ? needThreat() : needOther("target");
      behaviour = Flee{kNoAgent, {}, number("distance", Flee{}.distance, 0, 1e5)};
    } else if (name == "follow") {
      needOther("leader");
      if (const auto shape = take("formation")) {
        squad_.formation = Formation(numberOfWord(*shape, {"line", "column", "wedge"}, "formation"));
      }
      squad_.spacing = number("spacing", squad_.spacing, 0, 1000);
      behaviour = Follow{};
    } else if (name == "cover" || name == "advance") {
      needThreat();
      behaviour =
          name == "cover" ? Behaviour(TakeCover{}) : Advance{kNoAgent, {}, number("stride", Advance{}.stride, 1, 1000)};
    }
  }

  const Value& entry_;
  std::vector<std::string> taken_;
  Squad squad_;
};

}  // namespace

Scenario parseScenario(const std::string& bytes, const std::string& source) {
  const toml::table table = parseToml(decodeText(bytes), source);
  Scenario scenario;
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const auto& [key, node] : table) {
    const Value value{node, std::string(key.str()), source};
    if (value.key == "seed") {
      scenario.seed = wholeNumberWithin(value, 0, 1e15);
    } else if (value.key == "seconds") {
      scenario.seconds = numberWithin(value, 0, 86400);
    } else if (value.key == "tick") {
      scenario.tick = numberWithin(value, 0.001, 0.25);
    } else if (value.key == "blocks") {
      scenario.blocks = listOf(value.tables(), timedBlockOf);
    } else if (value.key != "agents") {
      value.failUnknown(std::vector<std::string>{"seed", "seconds", "tick", "agents", "blocks"});
    }
    for (const Value& entry : value.key == "agents" ? value.tables() : std::vector<Value>()) {
      const Squad& squad = scenario.squads.emplace_back(SquadReader(entry, names.size() + 1).run());
      if (std::ranges::count(names, squad.name) > 0) {
        entry.fail("the name " + inQuotes(squad.name).append(" is used twice"));
      }
      names.push_back(squad.name);
      count += squad.count;
    }
  }
  if (count == 0 || count > kMostAgents) {
    throw InputError(source + ": must have from 1 to " + std::to_string(kMostAgents) + " agents, in [[agents]] tables");
  }
  for (const Squad& squad : scenario.squads) {
    if (!squad.other.empty() && std::ranges::count(names, squad.other) == 0) {
      throw InputError(squad.origin + "no agents are named " +
                       inQuotes(squad.other).append(suggestion(squad.other, names)));
    }
  }
  return scenario;
}

}  // namespace navbake
