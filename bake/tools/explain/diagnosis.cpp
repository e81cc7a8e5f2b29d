#include "bake/tools/explain/diagnosis.h"

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/tools/explain/trials.h"

namespace navbake {
namespace {

using Kind = Hindrance::Kind;

std::string metres(double value) { return formatNumber(value, 2) + " m"; }
double severityOf(double measure, double limit) { return 1 + std::abs(std::log((measure + 0.01) / (limit + 0.01))); }

/// Adds a flag with each of some multiples of a value, rounded to `notch` away from the agent's own. The first is the
/// measure itself, and the rest are for what the measure has missed.
void offer(std::vector<Change>& cures, const char* flag, double value, double notch,
           std::initializer_list<double> multiples) {
  const bool lessens = *std::rbegin(multiples) < 1;
  for (const double multiple : multiples) {
    const double notches = value * multiple / notch;
    cures.push_back({.numbers = {{flag, notch * (lessens ? std::floor(notches + 0.05) : std::ceil(notches - 0.05))}}});
  }
}

std::string sidesOf(const Hindrance& found, const char* ifOne) {
  const std::string first = describe(*found.object);
  return first == describe(*found.other) ? ifOne + first : "between " + first + " and " + describe(*found.other);
}

/// The widest gap between two lips that the agent jumps.
double widestJumpOf(const AgentProfile& agent, double rise) {
  return std::max(0.0, reachOf(EdgeType::kJump, rise, agent) - agent.radius);
}

}  // namespace

Diagnostician::Diagnostician(const Inquiry& inquiry)
    : settings_(inquiry.settings), agent_(settings_.agent), solids_(inquiry.scene, agent_) {
  for (const Sector& sector : inquiry.scene.sectors) {
    const std::vector<Box3> bounds = boundsOfObjects(sector);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      if (!bounds[i].empty()) bounds_[labelOf(sector.objects[i])].addBox(bounds[i]);
    }
  }
}

const SolidSector& Diagnostician::solidOf(const Traverse& traverse) const {
  return solids_[solids_.numberOf(traverse.sector).value_or(0)];
}

double Diagnostician::severityOfRemoving(const Object& object) const {
  const auto bounds = bounds_.find(labelOf(object));
  const double size = bounds == bounds_.end() ? kInfinity : length(plan(bounds->second.size())) / agent_.height;
  return std::min(1.2 + size, kSeverityOfAWall + 0.01 * std::min(size, 100.0));
}

const Object* Diagnostician::barrierOf(const Traverse& traverse) const {
  const std::vector<Vec3>& way = traverse.way;
  const double top = std::max(way.front().z, way.back().z);
  const auto hitAt = [&](double height) {
    return solidOf(traverse).between(atHeight(plan(way.front()), top + height),
                                     atHeight(plan(way.back()), top + height));
  };
  const auto low = way.size() == 2 ? hitAt(1.1 * agent_.step) : std::nullopt;
  const auto high = low ? hitAt(agent_.height) : std::nullopt;
  if (!low || !high) return nullptr;
  return severityOfRemoving(*low->object) < severityOfRemoving(*high->object) ? low->object : high->object;
}

double Diagnostician::guess(const Traverse& traverse) const {
  const Object* barrier = barrierOf(traverse);
  return barrier == nullptr ? 1 : severityOfRemoving(*barrier);
}

/// Those that are off, and that something near the traverse gives a use for.
std::vector<Change> Diagnostician::switchesAmong(std::initializer_list<std::string_view> names,
                                                 const Traverse& traverse) const {
  const std::map<std::string_view, Tag> means{
      {"ladders", Tag::kLadder}, {"ropes", Tag::kRope}, {"wade", Tag::kWater}, {"swim", Tag::kWater}};
  const Box3 near = boxAround(traverse.way.front(), traverse.way.back()).grown(agent_.height);
  std::vector<Change> cures;
  for (const std::string_view name : names) {
    const auto ability = std::ranges::find(agentAbilities(), name, &AgentAbility::name);
    const bool isOn = ability == agentAbilities().end() ? settings_.links : agent_.*ability->member;
    if (!isOn && (!means.contains(name) || solidOf(traverse).hasMeansIn(means.at(name), near))) {
      cures.push_back({.switches = {std::string(name)}});
    }
  }
  return cures;
}

double Diagnostician::judgeRise(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const {
  // There is nowhere to land on stairs that cannot be walked.
  const bool leaps = settings_.links && !found.isStair;
  const bool jumps = leaps && agent_.jumps;
  const bool vaults = leaps && agent_.vaults;
  const double limit = std::max(
      {agent_.step, jumps ? agent_.jumpHeight : 0, vaults ? agent_.vaultHeight : 0, leaps ? agent_.mantleHeight : 0});
  it.reason = {"rise", describe(*found.object) + " rises " + metres(found.measure) +
                           " from the ground before it, and the agent climbs " + metres(limit)};
  if (found.isStair) {
    it.reason.text = describe(*found.object) + " rises " + metres(found.measure) +
                     " within a stride, and the agent steps up " + metres(limit);
    offer(it.cures, "step", std::min(found.measure, 0.55 * agent_.height), 0.01, {1, 1.3, 1.7});
    return limit;
  }
  append(it.cures, switchesAmong({"links", "vault", "jump"}, traverse));
  if (vaults && found.measure < 2 * agent_.height) offer(it.cures, "vault-height", found.measure, 0.05, {1, 1.05});
  if (jumps && found.measure < 2 * agent_.height) offer(it.cures, "jump-height", found.measure, 0.05, {1.05, 1.3});
  if (found.measure < agent_.height / 2) offer(it.cures, "step", found.measure, 0.01, {1, 1.05});
  return limit;
}

double Diagnostician::judgeDrop(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const {
  const bool drops = settings_.links && agent_.drops;
  const double limit = std::max(agent_.step, drops ? agent_.maxDrop : 0);
  it.reason = {"drop", "the drop from " + describe(*found.object) + " is " + metres(found.measure) +
                           " deep, and the agent goes down " + metres(limit)};
  append(it.cures, switchesAmong({"links", "drop"}, traverse));
  if (drops) offer(it.cures, "max-drop", found.measure, 0.1, {1, 1.05});
  if (found.measure < agent_.height / 2) offer(it.cures, "step", found.measure, 0.01, {1, 1.05});
  return limit;
}

double Diagnostician::judgeGap(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const {
  const bool jumps = settings_.links && agent_.jumps;
  const double rise = std::min(traverse.way.back().z - traverse.way.front().z, agent_.jumpHeight);
  AgentProfile fearless = agent_;  // since the drop is a cause of its own
  fearless.maxDrop = std::max(agent_.maxDrop, 1 - rise);
  const double limit = jumps ? widestJumpOf(fearless, rise) : agent_.widestGap();
  it.reason = {"gap", "the gap " + sidesOf(found, "in ") + " is " + metres(found.measure) + " wide, and the agent " +
                          (jumps ? "jumps about " : "steps over ") + metres(limit)};
  if (solidOf(traverse).hasMeansIn(Tag::kWater, boxAround(traverse.way).grown(agent_.height))) {
    it.reason.text += "; it holds water";
  }
  append(it.cures, switchesAmong({"links", "jump"}, traverse));
  const double speed = agent_.runSpeed * (found.measure + agent_.radius) / (limit + agent_.radius);
  if (jumps) offer(it.cures, "run-speed", speed, 0.1, {1, 1.06, 1.25});
  if (found.measure < 2 * agent_.radius) offer(it.cures, "gap", found.measure, 0.01, {1, 1.1});
  return limit;
}

std::optional<Diagnosis> Diagnostician::judgeLeap(const Hindrance& found, const Traverse& traverse) const {
  Diagnosis it{.cures = switchesAmong({"ladders", "ropes", "swim"}, traverse)};
  double limit = 0;
  if (found.kind == Kind::kRise) limit = judgeRise(found, traverse, it);
  if (found.kind == Kind::kDrop) limit = judgeDrop(found, traverse, it);
  if (found.kind == Kind::kGap) limit = judgeGap(found, traverse, it);
  it.severity = it.cures.empty() || it.cures[0].switches.empty() ? severityOf(found.measure, limit) : 1.2;
  return found.measure > limit ? std::optional(it) : std::nullopt;
}

std::optional<Diagnosis> Diagnostician::judgeHeadroom(const Hindrance& found, const Traverse& traverse) const {
  const double needed = agent_.crouches ? agent_.crouchedHeight() : agent_.height;
  if (found.measure >= needed) return std::nullopt;
  Diagnosis it{{"headroom", "there is " + metres(found.measure) + " of headroom under " + describe(*found.object) +
                                ", and the agent needs " + metres(needed)},
               severityOf(found.measure, needed)};
  offer(it.cures, agent_.crouches ? "crouch-height" : "height", found.measure, 0.01, {0.999, 0.96, 0.85});
  // By default the depth that it wades would shrink with it.
  const Box3 everywhere = Box3{{}, {}}.grown(2 * kWorldLimit);
  if (!agent_.crouches && agent_.wadeDepth == 0 && solidOf(traverse).hasMeansIn(Tag::kWater, everywhere)) {
    for (Change& cure : it.cures) {
      const double height = cure.numbers["height"];
      if (height < 0.85 * agent_.height) cure.numbers["wade-depth"] = std::min(agent_.deepestWade(), height);
    }
  }
  return it;
}

std::optional<Diagnosis> Diagnostician::judge(const Hindrance& found, const Traverse& traverse) const {
  const double measure = found.measure;
  const std::string object = describe(*found.object);
  Diagnosis it;
  if (found.kind == Kind::kBlocked) {
    it = {{"blocked", object + " is in the way"}, severityOfRemoving(*found.object)};
    if (!labelOf(*found.object).empty()) it.cures = {removalOf(*found.object)};
  } else if (found.kind == Kind::kNarrow) {
    const double needed = 2 * agent_.radius;
    it = {{"narrow", "the way " + sidesOf(found, "at ") + " is " + metres(measure) + " wide, and the agent needs " +
                         metres(needed) + (measure < needed ? "" : " and a little more")},
          severityOf(measure, needed)};
    if (measure > needed / 8) {
      offer(it.cures, "radius", std::min(measure, 0.98 * needed) / 2, agent_.radius < 0.1 ? 0.001 : 0.01,
            {0.995, 0.93, 0.75});
    }
  } else if (found.kind == Kind::kHeadroom) {
    return judgeHeadroom(found, traverse);
  } else if (found.kind == Kind::kSteep) {
    it = {{"steep", object + " slopes at " + formatNumber(measure, 1) + " degrees, and the agent walks on " +
                        formatNumber(agent_.slope, 1)},
          severityOf(measure, agent_.slope)};
    if (measure < 76) offer(it.cures, "slope", measure, 1, {1.002, 1.08});
  } else if (found.kind == Kind::kDoor) {
    it = {{"door", object + " is in the way, and the agent does not open it"},
          1,
          switchesAmong({found.object->tag == Tag::kDoor ? "doors" : "push"}, traverse)};
    if (it.cures.empty()) return std::nullopt;
  } else {
    return judgeLeap(found, traverse);
  }
  return it;
}

std::vector<Diagnosis> Diagnostician::diagnose(const Traverse& traverse) const {
  const auto hindrances = survey(traverse.way, solidOf(traverse), agent_);
  if (!hindrances) return {};
  std::vector<Diagnosis> all;
  for (const Hindrance& found : *hindrances) {
    auto diagnosis = judge(found, traverse);
    if (!diagnosis) continue;
    diagnosis->reason.at = found.at;
    diagnosis->reason.object = labelOf(*found.object);
    all.push_back(std::move(*diagnosis));
  }
  // The limits that are missed at one place are hardly more than one cause.
  for (Diagnosis& further : std::span(all).subspan(std::min<std::size_t>(1, all.size()))) {
    if (further.reason.cause != "blocked" && all[0].reason.cause != "blocked") further.severity -= 0.6;
  }
  if (!all.empty()) return all;

  // The geometry allows it, so a rule must forbid it.
  const Vec3 middle = mix(traverse.way.front(), traverse.way.back(), 0.5);
  Diagnosis rule{{"setting", "a setting closes the way", middle}, 1.5, switchesAmong({"wade", "swim"}, traverse)};
  if (!rule.cures.empty()) rule.reason.text = "the way is under water that the agent does not cross";
  if (!settings_.areas.empty()) rule.cures.push_back({.tables = {"area"}});
  if (!settings_.edits.edges.empty()) rule.cures.push_back({.tables = {"edit"}});
  const auto door = std::ranges::find(*hindrances, Kind::kDoor, &Hindrance::kind);
  if (door != hindrances->end() && propertyOf(door->object->properties, "one-way")) {
    const std::string& label = labelOf(*door->object);
    rule = {{"door", describe(*door->object) + " is not passed in this direction", middle, label},
            1,
            {removalOf(*door->object)}};
  }
  if (!rule.cures.empty()) all.push_back(std::move(rule));
  return all;
}

}  // namespace navbake
