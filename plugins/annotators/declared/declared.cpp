#include "plugins/built_in.h"

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/links/sturdy.h"
#include "bake/links/vaulting.h"
#include "bake/pipeline/declared_links.h"
#include "bake/pipeline/places.h"
#include "plugins/annotators/declared/rides.h"

namespace navbake {
namespace {

/// The ways to follow one declared link between two spots, best first.
class Options {
 public:
  Options(const DeclaredLink& declared, const Spot& from, const Spot& to, const Arena& arena)
      : declared_(declared),
        spot_(from),
        walkable_(arena.surface.walksStraight(from, to)),
        from_(from.position),
        to_(to.position),
        arena_(arena),
        agent_(arena.agent) {}

  std::vector<Link> list() && {
    if (declared_.kind == kPadKind) {
      addPadArcs();
    } else if (declared_.type == EdgeType::kJump || declared_.type == EdgeType::kDrop) {
      addLeaps();
    } else if (declared_.type == EdgeType::kVault) {
      if (const auto vault = vaultBetween(from_, to_, arena_)) links_.push_back(*vault);
    } else if (declared_.type == EdgeType::kTeleport && declared_.kind != kLiftKind) {
      links_.push_back({declared_.type, {from_, to_}, {}});
    } else {
      addClimbs();
    }
    return std::move(links_);
  }

 private:
  void addPadArcs() {
    const double rise = std::max(0.0, to_.z - from_.z);
    const double natural = std::max(agent_.height / 2, distance(plan(from_), plan(to_)) / 4);
    for (const double over : {1.0, 2.0, 0.5, 4.0, 0.2}) {
      const double apex = declared_.apex.value_or(rise + over * natural);
      if (apex < rise || apex <= 0 || apex > kWorldLimit) return;
      links_.push_back(leap(EdgeType::kJump, from_, from_, to_,
                            launchWith(std::sqrt(2 * agent_.gravity * apex), to_ - from_, agent_)));
    }
  }

  void addLeaps() {
    const Vec2 heading = normalized(plan(to_ - from_));
    // If it cannot leave from where it stands, the run-up goes on to the edge of the surface, and from there to the
    // lip.
    Spot edge = spot_;
    for (double stride = distance(plan(from_), plan(to_)); stride > 0.001;) {
      stride /= 2;
      edge = stepBack(edge, heading * stride, arena_).value_or(edge);
    }
    const Vec3 lip = lipBeyond(edge, heading, arena_).value_or(from_);
    for (const Vec3 takeOff : {from_, lip + atHeight(heading * agent_.radius, 0), lip}) {
      if (takeOff != from_ && (walkable_ || dot(plan(to_ - takeOff), heading) <= 0)) continue;
      for (const Launch& launch : launchesFor(declared_.type, to_ - takeOff, agent_)) {
        links_.push_back(withRunUp(leap(declared_.type, from_, takeOff, to_, launch), arena_));
      }
    }
  }

  /// Straight up at the lower end, and across at the top.
  void addClimbs() {
    const double rise = std::abs(to_.z - from_.z);
    const bool steep = rise > agent_.step && distance(plan(from_), plan(to_)) <= rise + 8 * agent_.radius;
    if (declared_.kind != kLiftKind && !steep) return;
    const double higher = std::max(from_.z, to_.z);
    for (const double over : {kFootClearance, agent_.step, agent_.vaultHeight}) {
      links_.push_back({declared_.type, routeOver(from_, higher + over, to_), {}});
    }
    links_.push_back({declared_.type, {from_, to_}, {}});
    for (Link& link : links_) {
      link.action.kind = declared_.type == EdgeType::kRope && to_.z < from_.z ? "rappel" : "climb";
    }
  }

  const DeclaredLink& declared_;
  Spot spot_;
  bool walkable_;
  Vec3 from_;
  Vec3 to_;
  const Arena& arena_;
  const AgentProfile& agent_;
  std::vector<Link> links_;
};

bool canUse(const AgentProfile& agent, const DeclaredLink& link) {
  switch (link.type) {
    case EdgeType::kJump:
      return agent.jumps || link.kind == kPadKind;
    case EdgeType::kDrop:
      return agent.drops;
    case EdgeType::kVault:
      return agent.vaults;
    case EdgeType::kLadder:
      return agent.usesLadders;
    case EdgeType::kRope:
      return agent.usesRopes;
    default:
      return true;
  }
}

class Declarer {
 public:
  explicit Declarer(const Context& context) : context_(context), arena_(context.arena()) {}

  void add(const DeclaredLink& declared) {
    if (!isFor(context_.agent, declared.agents) || !canUse(context_.agent, declared)) return;
    const auto from = spotAt(declared.from, declared);
    const auto to = from ? spotAt(declared.to, declared) : std::nullopt;
    if (!from || !to) return;
    if (distance(from->position, to->position) < context_.agent.radius / 10) {
      leaveOut(declared, "it ends where it starts");
      return;
    }
    addOneWay(declared, *from, *to);
    if (declared.bothWays) addOneWay(declared, *to, *from);
  }

  LinkPlan plan;

 private:
  void leaveOut(const DeclaredLink& declared, const std::string& cause) {
    plan.warnings.push_back(declared.origin + " does not apply to " + describe(context_.agent) + ": " + cause);
  }

  std::optional<Spot> spotAt(const Place& place, const DeclaredLink& declared) {
    const auto spot = endOf(declared, place, context_);
    if (!spot) {
      leaveOut(declared,
               (positionOf(place, context_) ? "there is nowhere to stand at " : "no marker or object is named ") +
                   describe(place));
    }
    return spot;
  }

  void addOneWay(const DeclaredLink& declared, const Spot& from, const Spot& to) {
    std::optional<std::string> cause;  // of the first option, which is the usual way
    for (Link& link : Options(declared, from, to, arena_).list()) {
      if (!declared.kind.empty()) link.action.kind = declared.kind;
      link.action.object = declared.name;
      link.action.properties = declared.properties;
      Hop hop;
      const auto fault = test(link, arena_, hop);
      if (!fault) {
        plan.required.push_back(std::move(link));
        return;
      }
      if (!cause) cause = fault->reason + " at " + formatPoint(context_.frame.toFile(fault->at));
    }
    leaveOut(declared, "from " + formatPoint(context_.frame.toFile(from.position)) + ", " +
                           cause.value_or("it is beyond the agent's limits"));
  }

  const Context& context_;
  Arena arena_;
};

class DeclaredFinder : public LinkFinder {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"declared", "Teleports, lifts, jump pads and other links that a designer declares", {}};
  }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& brinks) const override {
    std::vector<DeclaredLink> links = linksDeclaredIn(context);
    append(links, context.edits.links);
    Declarer declarer(context);
    for (const DeclaredLink& link : links) declarer.add(link);
    const std::size_t triggers = context.zones.triggers().size();
    const std::vector<Lift>& lifts = context.zones.lifts();
    if (triggers + lifts.size() == 0) return std::move(declarer.plan);
    const RideSearch search(context, brinks);
    append(declarer.plan.warnings, search.warnings);
    for (LinkPlan& plan : parallelMap(triggers + lifts.size(), [&](std::size_t i) {
           return i < triggers ? linksOfTrigger(static_cast<std::uint32_t>(i), search)
                               : linksOfLift(lifts[i - triggers], search);
         })) {
      declarer.plan.add(std::move(plan));
    }
    return std::move(declarer.plan);
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeDeclaredFinder() { return std::make_unique<DeclaredFinder>(); }

}  // namespace navbake
