// Making zones from tagged objects and from rules.
#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/surface/tolerances.h"
#include "bake/zones/zones.h"

namespace navbake {
namespace {

/// Ground this little over a volume or beside a plane still counts as in it, in metres.
constexpr double kTouching = 0.01;

BoxTree treeOf(const std::vector<Prism>& prisms) {
  return BoxTree::of(prisms, [](const Prism& prism) { return prism.bounds().grown(kTouching); });
}

/// The pieces of ground on the objects that a rule names. Nothing if it names no object at all.
std::optional<std::vector<Prism>> groundOf(const AreaRule& rule, const Sector& sector, const Ground& ground) {
  if (rule.materials.empty() && rule.objects.empty()) return std::nullopt;
  const auto named = listOf(sector.objects, [&](const Object& object) {
    return object.blocks() && (isNamed(object, rule.objects) || MatchableName(object.material).matches(rule.materials));
  });
  if (std::ranges::find(named, true) == named.end()) return std::nullopt;
  std::vector<Prism> prisms;
  for (const Piece& piece : ground.pieces()) {
    if (named[piece.object]) prisms.push_back({piece.outline, piece.plane, piece.plane});
  }
  return prisms;
}

/// The rule that a volume's own tag and properties stand for.
AreaRule ruleOf(const Prop& volume, const Frame& frame) {
  const Object& object = *volume.object;
  AreaRule rule{.name = propertyOf(object.properties, "area").value_or(volume.name()),
                .exclude = object.tag == Tag::kExclude,
                .links = object.tag != Tag::kNoLinks};
  const auto text = object.tag == Tag::kArea ? propertyOf(object.properties, "cost") : std::nullopt;
  if (!text || text->empty()) return rule;
  rule.cost = parseNumber(*text);
  if (!rule.cost || *rule.cost < kLeastMultiplier || *rule.cost > kMostMultiplier) {
    throw InputError(describe(volume, frame) + " has the cost " + inQuotes(*text) +
                     ", which is not a multiplier from " + formatNumber(kLeastMultiplier) + " to " +
                     formatNumber(kMostMultiplier));
  }
  return rule;
}

}  // namespace

Zones::Zones(const Sector& sector, const Frame& frame, const AgentProfile& agent, const Collision& collision,
             const Surface& surface, std::span<const AreaRule> rules, std::vector<std::string>& warnings)
    : sector_(&sector),
      agent_(agent),
      apertures_(aperturesOf(sector, agent)),
      doors_(doorsOf(sector, frame, agent, collision, surface, warnings)) {
  triggers_ = triggersOf(sector, surface);
  lifts_ = liftsOf(sector, frame, agent);
  addRides(surface.ground());
  if (!doors_.empty()) {
    doorCollision_ = std::make_unique<Collision>(sector, [](const Object& object) {
      return object.tag == Tag::kDoor || object.tag == Tag::kMovable || isOneWayArea(object);
    });
    doorOf_.resize(sector.triangles.size());
  }
  for (std::uint32_t i = 0; i < doors_.size(); ++i) {
    for (const std::uint32_t triangle : doors_[i].prop.triangles) doorOf_[triangle] = i;
    add({.door = i, .excludes = !doors_[i].passable}, {doors_[i].zone});
  }
  for (const Prop& water : propsOf(sector, Tag::kWater)) addWater(water, collision, surface.ground());

  const std::vector<Prop> areas = propsOf(sector, Tag::kArea);
  for (const std::vector<Prop>& volumes : {areas, propsOf(sector, Tag::kExclude), propsOf(sector, Tag::kNoLinks)}) {
    for (const Prop& volume : volumes) {
      const AreaRule own = ruleOf(volume, frame);
      addRule(own, {}, prismsOf(volume, sector));
      const auto namesIt = [&](const AreaRule& rule) { return isNamed(*volume.object, rule.volumes); };
      if (own.cost || own.exclude || isOneWayArea(*volume.object) || !own.links ||
          std::ranges::any_of(rules, namesIt)) {
        continue;
      }
      warnings.push_back(describe(volume, frame) + " does nothing: it has no cost, and no [[area]] names it");
    }
  }
  for (const AreaRule& rule : rules) {
    const auto onGround = groundOf(rule, sector, surface.ground());
    std::vector<Prism> volumes;
    for (const Prop& volume : areas) {
      if (isNamed(*volume.object, rule.volumes)) append(volumes, prismsOf(volume, sector));
    }
    if (rule.box) {
      const Box3 box = boxAround(frame.toWorking(rule.box->lo), frame.toWorking(rule.box->hi));
      bool used = false;
      // A ban may hang in the air, anywhere that a jump could pass.
      surface.ground().tree().forEach(box.grown(rule.links ? agent.step : agent.height + agent.runSpeed),
                                      [&](std::uint32_t) { used = true; });
      if (used) volumes.push_back(prismOf(box));
    }
    if (!onGround && volumes.empty()) warnings.push_back(rule.origin + " matches nothing in the level");
    addRule(rule, onGround.value_or(std::vector<Prism>{}), volumes);
  }
  addThresholds(surface.ground());
  addSubsectors(surface.ground());
  tree_ = treeOf(prisms_);
  banTree_ = treeOf(bans_);
}

void Zones::add(const Effect& effect, const std::vector<Prism>& prisms) {
  prisms_.insert(prisms_.end(), prisms.begin(), prisms.end());
  effectOf_.resize(prisms_.size(), static_cast<std::uint32_t>(effects_.size()));
  effects_.push_back(effect);
}

void Zones::addWater(const Prop& water, const Collision& collision, const Ground& ground) {
  const std::vector<Prism> tops = prismsOf(water, *sector_);
  // Water is often a mere plane. It reaches down to the deepest bed that is open to it, and not to the floor below.
  double bottom = water.bounds.lo.z;
  for (const Prism& top : tops) {
    ground.tree().forEach(column(plan(top.bounds()), -kInfinity, bottom), [&](std::uint32_t i) {
      const Piece& piece = ground.pieces()[i];
      Convex bed = top.outline;
      if (piece.bounds().lo.z >= bottom || !clipToConvex(bed, piece.outline) || signedArea(bed) < kTouching) return;
      const Vec3 middle = raised(piece.plane.lift(meanCorner(bed)), kTouching);
      if (collision.castRay(middle, {0, 0, 1}, std::max(0.0, top.high.at(plan(middle)) - middle.z))) return;
      for (const Vec2 corner : bed) bottom = std::min(bottom, piece.plane.at(corner));
    });
  }
  for (const auto& [kind, depth] : {std::pair(Water::kShallow, std::min(kShallowestWater, agent_.deepestWade())),
                                    std::pair(Water::kDeep, agent_.deepestWade())}) {
    std::vector<Prism> prisms;
    for (const Prism& top : tops) {
      Prism prism = top.grown(0, 0, -depth - kHeightSlack);
      prism.low = levelAt(bottom - kTouching);
      if (top.bounds().hi.z - depth > bottom) prisms.push_back(prism);
    }
    add({.water = kind, .excludes = kind == Water::kDeep || !agent_.wades}, prisms);
  }
}

void Zones::addRides(const Ground& ground) {
  for (std::uint32_t i = 0; i < triggers_.size(); ++i) {
    if (!triggers_[i].landedOn) add({.excludes = true}, triggers_[i].zone);
    for (const Prism& prism : triggers_[i].zone) bans_.push_back(prism.grown(-2 * kThinnestSplit, 0, 0));
    triggerOf_.resize(bans_.size(), i);
  }
  for (const Lift& lift : lifts_) {
    if (!lift.swings) continue;
    std::vector<Prism> prisms;
    const Box3 middle{lift.deck.lo + lift.way * 0.5, lift.deck.hi + lift.way * 0.5};
    ground.tree().forEach(column(plan(middle)), [&](std::uint32_t i) {
      const Piece& piece = ground.pieces()[i];
      const std::ptrdiff_t number = &sector_->objects[piece.object] - lift.object;
      if (number >= 0 && number < lift.objects) prisms.push_back({piece.outline, piece.plane, piece.plane});
    });
    addRule({.exclude = true}, prisms, {});
  }
}

void Zones::addThresholds(const Ground& ground) {
  if (apertures_.empty()) return;
  std::vector<Prism> prisms;
  prisms.reserve(apertures_.size());
  for (std::size_t i = 0; i < apertures_.size(); ++i) prisms.push_back(apertures_[i].beyond(sector_->portals[i].depth));
  // And the borrowed ground to the sides of that.
  for (const Piece& piece : ground.pieces()) {
    const auto& borrowed = sector_->objects[piece.object].borrowed;
    Prism prism{piece.outline, piece.plane, piece.plane};
    if (borrowed &&
        clip(prism.outline, [&](Vec2 p) { return -apertures_[borrowed->portal].offsetOfAgent(piece.plane.lift(p)); }) &&
        widthOf(prism.outline) > kWeld) {
      prisms.push_back(prism.grown(0, kTouching / 10, kTouching / 10));
    }
  }
  add({.beyond = true}, prisms);
}

void Zones::addSubsectors(const Ground& ground) {
  std::vector<std::vector<Prism>> prisms(sector_->subsectors.size());
  if (prisms.empty()) return;
  for (const Prop& volume : propsOf(*sector_, Tag::kSector)) {
    for (const Prism& prism : prismsOf(volume, *sector_)) {
      prisms[volume.object->subsector].push_back(prism.grown(0, agent_.step, kTouching));
    }
  }
  for (const Piece& piece : ground.pieces()) {
    const std::uint32_t subsector = sector_->objects[piece.object].subsector;
    if (subsector > 0) {
      prisms[subsector].push_back(
          Prism{piece.outline, piece.plane, piece.plane}.grown(0, kTouching / 10, kTouching / 10));
    }
  }
  for (std::uint32_t subsector = 1; subsector < prisms.size(); ++subsector) {
    add({.subsector = subsector}, prisms[subsector]);
  }
}

void Zones::addRule(const AreaRule& rule, const std::vector<Prism>& onGround, const std::vector<Prism>& volumes) {
  // The whole body keeps out of what is excluded, but a cost goes by where the feet are.
  const double margin = rule.exclude ? agent_.radius : 0;
  std::vector<Prism> prisms;
  for (const Prism& prism : onGround) {
    const double slack = rule.exclude ? agent_.step : kTouching / 10;
    prisms.push_back(prism.grown(margin, slack, slack));
    if (!rule.links) bans_.push_back(prism.grown(0, kTouching, agent_.height));
  }
  for (const Prism& prism : volumes) {
    prisms.push_back(prism.grown(margin, rule.exclude ? agent_.height : agent_.step, kTouching));
    if (rule.exclude || !rule.links) {
      bans_.push_back(prism.grown(std::max(0.0, margin - 2 * kThinnestSplit), agent_.height, 0));
    }
  }
  if (rule.exclude) add({.excludes = true}, prisms);
  if (rule.cost) add({.area = std::pair(rule.name, *rule.cost)}, prisms);
}

}  // namespace navbake
