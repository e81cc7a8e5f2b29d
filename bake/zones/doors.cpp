#include "bake/zones/doors.h"

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/surface/split_cells.h"
#include "bake/zones/moves.h"

namespace navbake {
namespace {

std::optional<Vec3> parseDirection(const std::string& text) {
  if (const auto axis = parseUpAxis(trimmed(text))) return Frame{*axis, 1}.toFile({0, 0, 1});
  return parsePoint(text);
}

std::optional<bool> parseOpen(const Properties& properties, const std::string& key) {
  const std::string word = lowerCase(trimmed(propertyOf(properties, key).value_or("")));
  return word == "open" || word == "closed" ? std::optional(word == "open") : parseSwitch(word);
}

/// Games have other uses for a state, such as "locked".
bool standsOpen(const Properties& properties) {
  return parseOpen(properties, "open").value_or(parseOpen(properties, "state").value_or(false));
}

void readProperties(Door& door, const Frame& frame) {
  Properties properties = door.prop.object->properties;
  door.obstacle = {.object = door.prop.name(),
                   .open = standsOpen(properties) || isOneWayArea(*door.prop.object),
                   .properties = ownProperties(properties),
                   .movable = door.isMovable()};
  std::erase_if(properties, [](const auto& entry) { return entry.second.empty(); });
  const auto refuse = [&](const std::string& key, const std::string& value, const std::string& wanted) {
    throw InputError(describe(door.prop, frame) + " has the " + key + " " + inQuotes(value) + ", which is not " +
                     wanted + "; change it in the level, or by an [[object]] in the config");
  };
  if (const auto text = propertyOf(properties, "open"); text && !parseOpen(properties, "open")) {
    refuse("open", *text, "true or false");
  }
  if (const auto text = propertyOf(properties, "one-way"); text && parseSwitch(*text).value_or(true)) {
    const Vec2 direction = normalized(plan(frame.toWorking(parseDirection(*text).value_or(Vec3{}))));
    // Only the side that the agent comes from matters, so a rough direction will do.
    const double across = dot(direction, door.facing);
    const bool isLeaf = door.prop.object->tag == Tag::kDoor;
    if (isLeaf ? std::abs(across) < 0.3 : direction == Vec2{}) {
      refuse("one-way", *text, "a direction through it, such as '-z' or '1,0,0'");
    }
    door.oneWay = isLeaf ? door.facing * std::copysign(1.0, across) : direction;
    door.obstacle.oneWay = true;
  }
  if (const auto text = propertyOf(properties, "move")) {
    if (const auto shift = parsePoint(*text); shift && length(frame.toWorking(*shift)) < kWorldLimit) {
      door.obstacle.move = frame.toWorking(*shift);
    } else {
      refuse("move", *text, "a shift such as '0,2.5,0'");
    }
  }
}

/// Calls visit(cell) for the cells that may reach into a prism.
template <class Visit>
void forEachCellNear(const Prism& prism, const Surface& surface, Visit visit) {
  surface.cellTree().forEach(prism.bounds().grown(surface.agent().step),
                             [&](CellId id) { visit(surface.cells()[id]); });
}

}  // namespace

bool isOneWayArea(const Object& object) {
  const std::string way = object.tag == Tag::kArea ? propertyOf(object.properties, "one-way").value_or("") : "";
  return !way.empty() && parseSwitch(way).value_or(true);
}

bool isShutTrapdoor(const Prop& door) {
  double level = 0;
  double upright = 0;
  for (std::size_t i = 0; i + 2 < door.points.size(); i += 3) {
    const Vec3 normal = cross(door.points[i + 1] - door.points[i], door.points[i + 2] - door.points[i]);
    (std::abs(normal.z) > length(plan(normal)) ? level : upright) += length(normal);
  }
  return level > upright && !standsOpen(door.object->properties);
}

bool standsWithin(const Prism& prism, const Surface& surface) {
  bool found = false;
  forEachCellNear(prism, surface, [&](const Cell& cell) {
    for (std::size_t i = 2; i < cell.corners.size() && !found; ++i) {
      const std::array triangle{cell.corners[0], cell.corners[i - 1], cell.corners[i]};
      Convex shared = prism.outline;
      if (signedArea(triangle) <= 0 || !clipToConvex(shared, triangle)) continue;
      found = prism.holds(cell.lift(meanCorner(shared)));
    }
  });
  return found;
}

std::size_t countWaysInto(const Prism& zone, const Surface& surface, std::span<const Prism> others) {
  constexpr double kSeam = 1e-5;  // metres
  std::vector<Interval> open;     // in metres round the outline
  std::vector<Interval> barred;
  double round = 0;
  for (std::size_t i = 0; i < zone.outline.size(); ++i) {
    const Vec2 a = zone.outline[i];
    const Vec2 b = zone.outline[nextIndex(i, zone.outline.size())];
    const auto add = [&](std::vector<Interval>& list, Interval span) {
      list.push_back({round + span.lo * distance(a, b), round + span.hi * distance(a, b)});
    };
    forEachCellNear(zone, surface, [&](const Cell& cell) {
      const Interval span = spanInside(cell.corners, a, b, kSeam / 4);
      if (span.empty()) return;
      const Vec2 middle = mix(a, b, span.middle());
      const double height = fanHeight(cell.corners, middle);
      if (height >= zone.low.at(middle) && height <= zone.high.at(middle)) add(open, span);
    });
    for (const Prism& other : others) {
      if (const Interval span = spanInside(other.outline, a, b); !span.empty()) add(barred, span);
    }
    round += distance(a, b);
  }
  unite(open, kSeam);
  unite(barred, kSeam);
  std::vector<Interval> ways;
  for (const Interval each : open) forEachPartOutside(each, barred, kSeam, [&](Interval way) { ways.push_back(way); });
  const bool wraps = ways.size() > 1 && ways.front().lo < kSeam && ways.back().hi > round - kSeam;
  return ways.size() - (wraps ? 1 : 0);
}

std::vector<Door> doorsOf(const Sector& sector, const Frame& frame, const AgentProfile& agent,
                          const Collision& collision, const Surface& surface, std::vector<std::string>& warnings) {
  std::vector<Prop> props = propsOf(sector, Tag::kDoor);
  append(props, propsOf(sector, Tag::kMovable));
  for (Prop& area : propsOf(sector, Tag::kArea)) {
    if (isOneWayArea(*area.object)) props.push_back(std::move(area));
  }
  std::vector<Door> doors;
  std::vector<Prism> footprints;
  for (Prop& prop : props) {
    Door& door = doors.emplace_back(Door{.prop = std::move(prop)});
    const std::vector<Vec2> points = door.prop.shadow();
    door.facing = thinnestDirection(points);
    const auto prism = [&](double margin) {
      return Prism{boundingPolygon(points, directionsFrom(door.facing, 8), margin),
                   levelAt(door.prop.bounds.lo.z - agent.height), levelAt(door.prop.bounds.hi.z - agent.step)};
    };
    // Wider by what a cell may straddle, so that the body is clear anywhere in a cell outside the zone.
    door.zone = prism(agent.radius + 1.5 * kThinnestSplit);
    footprints.push_back(prism(kThinnestSplit));
    readProperties(door, frame);
    door.operable = door.isMovable() ? agent.movesObjects : agent.opensDoors || door.obstacle.open;
  }
  const BoxTree tree = BoxTree::of(doors, [](const Door& door) { return door.zone.bounds(); });
  const auto mustMove = [](const Door& door) { return door.passable && (door.isMovable() || door.obstacle.move); };
  parallelFor(doors.size(), [&](std::size_t i) {
    Door& door = doors[i];
    std::vector<Prism> others;
    tree.forEach(door.zone.bounds(), [&](std::uint32_t k) {
      if (k != i) others.push_back(doors[k].zone);
    });
    const bool cutsAWay =
        countWaysInto(door.zone, surface) > 1 || (door.isMovable() && countWaysInto(door.zone, surface, others) > 1);
    door.passable = door.operable && (cutsAWay || (!door.isMovable() && standsWithin(footprints[i], surface)));
    if (!mustMove(door)) return;
    const auto near = tree.touching(column(plan(door.prop.bounds).grown(kLongestPush)));
    door.moves = movesOf(door, listOf(near, [&](std::uint32_t k) { return &doors[k].prop; }), surface, collision);
  });
  for (Door& door : doors) {
    if (!mustMove(door) || !door.moves.empty()) continue;
    door.operable = door.passable = false;
    warnings.push_back(describe(door.prop, frame) + " is taken as solid: " +
                       (door.obstacle.move
                            ? "its move does not clear the way"
                            : "there is no room to push it out of the way; give it a 'move' property if it slides"));
  }
  return doors;
}

}  // namespace navbake
