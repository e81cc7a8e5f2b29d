#include "bake/zones/rides.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {

bool Trigger::holds(Vec3 feet, double slack) const {
  return std::ranges::any_of(zone, [&](const Prism& prism) { return prism.grown(slack, slack, slack).holds(feet); });
}

std::vector<Trigger> triggersOf(const Sector& sector, const Surface& surface) {
  constexpr double kFlush = 0.01;  // metres: a trigger that lies in the floor is still touched
  std::vector<Trigger> triggers;
  for (Prop& prop : propsOf(sector, Tag::kTrigger)) {
    Trigger& trigger = triggers.emplace_back(Trigger{.prop = std::move(prop)});
    for (const Prism& prism : prismsOf(trigger.prop, sector)) {
      trigger.zone.push_back(prism.grown(surface.agent().radius, surface.agent().height, kFlush));
    }
    // Ground that is in it and ground that is not, joined or in one cell.
    bool stoodOn = false;
    bool walkedInto = false;
    surface.cellTree().forEach(trigger.prop.bounds.grown(surface.agent().height), [&](CellId id) {
      const std::vector<Vec3>& corners = surface.cells()[id].corners;
      const auto isIn = [&](Vec3 corner) { return trigger.holds(corner); };
      const auto isCrossed = [&](const Prism& prism) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
          if (!prism.span(corners[i], corners[nextIndex(i, corners.size())]).empty()) return true;
        }
        return false;
      };
      if (std::ranges::all_of(corners, isIn)) {
        stoodOn = true;
      } else {
        walkedInto = walkedInto || std::ranges::any_of(trigger.zone, isCrossed);
      }
    });
    trigger.isAloof = !walkedInto;
    trigger.landedOn = stoodOn && !walkedInto;
  }
  return triggers;
}

std::vector<Lift> liftsOf(const Sector& sector, const Frame& frame, const AgentProfile& agent) {
  std::vector<Lift> lifts;
  std::vector<std::size_t> liftOf(sector.objects.size());  // from 1
  for (std::size_t i = 0; i < sector.objects.size(); ++i) {
    const Object& object = sector.objects[i];
    const auto swing = propertyOf(object.properties, "lift-swing");
    const auto text = swing ? swing : propertyOf(object.properties, "lift-move");
    if (!text || text->empty() || !object.blocks() || object.borrowed) continue;
    const auto shift = parsePoint(*text);
    if (!shift || !isWithinWorld(frame.toWorking(*shift))) {
      throw InputError("the lift " + inQuotes(object.name) + " moves by " + inQuotes(*text) +
                       ", which is not a shift such as '0,2.5,0'");
    }
    const Vec3 way = frame.toWorking(*shift) * (swing ? 2 : 1);
    if (length(way) <= agent.step) continue;
    if (i == 0 || liftOf[i - 1] == 0 || lifts.back().object->name != object.name) {
      lifts.push_back({&object, 0, {}, way, swing.has_value()});
    }
    ++lifts.back().objects;
    liftOf[i] = lifts.size();
  }
  if (lifts.empty()) return lifts;
  // Its deck is the level with the most area that faces up, so that a rail or a roof post is not taken for it.
  std::vector<std::map<double, std::pair<double, Box3>>> levels(lifts.size());
  for (const Triangle& triangle : sector.triangles) {
    if (liftOf[triangle.object] == 0 || normalized(triangle.areaNormal()).z < 0.7) continue;
    auto& [area, box] = levels[liftOf[triangle.object] - 1][std::round(triangle.bounds().hi.z * 10)];
    area += triangle.areaNormal().z;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) box.add(corner);
  }
  for (std::size_t i = 0; i < lifts.size(); ++i) {
    double most = 0;
    const Vec3 back = lifts[i].swings ? lifts[i].way * -0.5 : Vec3{};
    for (const auto& [height, level] : levels[i]) {
      // Of levels that are nearly as large, the highest covers the rest.
      if (level.first > most / 2) lifts[i].deck = {level.second.lo + back, level.second.hi + back};
      most = std::max(most, level.first);
    }
  }
  std::erase_if(lifts, [](const Lift& lift) { return lift.deck.empty(); });
  return lifts;
}

}  // namespace navbake
