#include "bake/links/reach.h"

#include <algorithm>

namespace navbake {

Reach::Reach(const Arena& arena, const HopTable& hops, Doors doors)
    : arena_(arena), hops_(hops), doors_(doors), latest_(arena.surface.cells().size(), kNone) {}

void Reach::startAt(const Spot& origin) {
  for (const Entry& entry : entries_) latest_[entry.cell] = kNone;
  entries_.clear();
  open_.clear();
  arrive(origin.cell, plan(origin.position), 0);
}

double Reach::distanceTo(CellId cell, Vec2 position) const {
  double least = kInfinity;
  for (std::uint32_t i = latest_[cell]; i != kNone; i = entries_[i].earlier) {
    least = std::min(least, entries_[i].travelled + distance(entries_[i].position, position));
  }
  return least;
}

void Reach::arrive(CellId cell, Vec2 position, double travelled) {
  // An entry that gains less than this, in radii, is not worth the work.
  constexpr double kLeastGain = 2;
  if (distanceTo(cell, position) <= travelled + kLeastGain * arena_.agent.radius) return;
  entries_.push_back({position, travelled, cell, latest_[cell]});
  latest_[cell] = static_cast<std::uint32_t>(entries_.size() - 1);
  open_.emplace_back(travelled, latest_[cell]);
  std::ranges::push_heap(open_, std::greater());
}

void Reach::expand(Entry entry) {
  const std::vector<Cell>& cells = arena_.surface.cells();
  const Vec2 at = entry.position;
  for (const auto& [beyond, right, left] : cells[entry.cell].passages) {
    if (doors_ == Doors::kShut && !arena_.zones.of(cells[beyond]).doors.empty()) continue;
    const Vec2 gate = nearestOnSegment(at, right, left);
    arrive(beyond, gate, entry.travelled + distance(at, gate));
  }
  for (const std::uint32_t index : hops_.leaving(entry.cell)) {
    const Hop& hop = hops_[index];
    if (!hop.usable || (hop.throughDoor && doors_ == Doors::kShut)) continue;
    arrive(hop.to.cell, plan(hop.to.position), entry.travelled + distance(at, plan(hop.from.position)) + hop.length);
  }
}

bool Reach::isWithin(const Spot& target, double limit) {
  std::uint32_t judged = kNone;
  while (true) {
    if (latest_[target.cell] != judged && distanceTo(target.cell, plan(target.position)) <= limit) return true;
    judged = latest_[target.cell];
    if (open_.empty() || open_.front().first > limit) return false;
    std::ranges::pop_heap(open_, std::greater());
    const std::uint32_t next = open_.back().second;
    open_.pop_back();
    expand(entries_[next]);
  }
}

}  // namespace navbake
