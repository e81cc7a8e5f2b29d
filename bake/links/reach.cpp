#include "bake/links/reach.h"

#include <algorithm>

namespace navbake {

bool Reach::isAvoidable(CellId cell) const {
  const Zone& zone = arena_.zones.of(arena_.surface.cells()[cell]);
  return zone.low || zone.water != Water::kDry;
}

void Reach::startAt(const Spot& origin, const Means& means) {
  means_ = means;
  beginsAvoidable_ = isAvoidable(origin.cell);
  latest_.clear();
  entries_.clear();
  open_.clear();
  arrive(origin.cell, plan(origin.position), 0, kWidest);
}

double Reach::distanceTo(CellId cell, Vec2 position, Width width) const {
  double least = kInfinity;
  for (std::uint32_t i = latest_[cell]; i != kNone; i = entries_[i].earlier) {
    if (entries_[i].width >= width) {
      least = std::min(least, entries_[i].travelled + distance(entries_[i].position, position));
    }
  }
  return least;
}

void Reach::arrive(CellId cell, Vec2 position, double travelled, Width width) {
  // An entry that gains less than this, in radii, is not worth the work.
  constexpr double kLeastGain = 2;
  if (travelled > means_.longest || !area_.contains(position)) return;
  if (distanceTo(cell, position, width) <= travelled + kLeastGain * arena_.agent.radius) return;
  const auto number = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({position, travelled, cell, width, latest_.exchange(cell, number)});
  open_.push_back(number);
}

void Reach::expand(Entry entry) {
  const std::vector<Cell>& cells = arena_.surface.cells();
  const Vec2 at = entry.position;
  const bool mustStayIn = !beginsAvoidable_ && isAvoidable(entry.cell);
  for (std::size_t i = 0; i < cells[entry.cell].passages.size(); ++i) {
    const auto& [beyond, right, left] = cells[entry.cell].passages[i];
    if (!means_.opensDoors && !arena_.zones.of(cells[beyond]).doors.empty()) continue;
    if (mustStayIn && !isAvoidable(beyond)) continue;
    const Vec2 gate = nearestOnSegment(at, right, left);
    const Width width = entry.width == 0 ? Width{0} : widthFor(arena_.surface.roomIn(entry.cell, i), arena_.agent);
    arrive(beyond, gate, entry.travelled + distance(at, gate), std::min(entry.width, width));
  }
  hops_.forEachLeaving(entry.cell, [&](std::uint32_t index) {
    const Hop& hop = hops_[index];
    if (!hop.usable || index == means_.without || (means_.type && hop.type != means_.type)) return;
    if ((hop.throughDoor && !means_.opensDoors) || (mustStayIn && !isAvoidable(hop.to.cell))) return;
    arrive(hop.to.cell, plan(hop.to.position), entry.travelled + distance(at, plan(hop.from.position)) + hop.length,
           std::min(entry.width, hop.width));
  });
}

bool Reach::isSoonWithin(const Spot& target, double limit, Width width) {
  const Vec2 goal = plan(target.position);
  if (distanceTo(target.cell, goal, width) <= limit) return true;
  for (const Passage& passage : arena_.surface.cells()[target.cell].passages) {
    for (std::uint32_t i = latest_[passage.to]; i != kNone; i = entries_[i].earlier) {
      Entry& entry = entries_[i];
      if (entry.expanded || entry.width < width || entry.travelled + distance(entry.position, goal) > limit) continue;
      entry.expanded = true;
      expand(entry);
      if (distanceTo(target.cell, goal, width) <= limit) return true;
    }
  }
  return false;
}

bool Reach::isWithin(const Spot& target, double limit, Width width) {
  const Vec2 goal = plan(target.position);
  if (distanceTo(target.cell, goal, width) <= limit) return true;
  std::erase_if(open_, [&](std::uint32_t i) { return entries_[i].expanded; });
  heap_.clear();
  for (std::size_t seen = 0;;) {
    for (; seen < open_.size(); ++seen) {
      const Entry& entry = entries_[open_[seen]];
      if (entry.width < width) continue;
      const double rest = distance(entry.position, goal);
      if (entry.travelled + rest > limit) continue;
      if (entry.cell == target.cell) return true;
      heap_.emplace_back(entry.travelled + rest, open_[seen]);
      std::ranges::push_heap(heap_, std::greater());
    }
    if (heap_.empty()) return false;
    std::ranges::pop_heap(heap_, std::greater());
    entries_[heap_.back().second].expanded = true;
    expand(entries_[heap_.back().second]);
    heap_.pop_back();
  }
}

}  // namespace navbake
