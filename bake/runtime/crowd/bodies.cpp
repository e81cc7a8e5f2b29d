// Keeps bodies from merging. Agents move one after another, and none comes closer to another than a little inside the
// sum of their radii. That alone would jam every doorway, so those that are held up take turns: see Rank.
#include "bake/runtime/crowd/world.h"

namespace navbake::runtime {
namespace {

/// Two bodies may be pressed to this share of the sum of their radii.
constexpr double kPressed = 0.8;
/// More than can touch one body, unless they were placed inside each other.
constexpr std::size_t kMostContacts = 24;

// In seconds.
constexpr double kTicketLasts = 1.5;  ///< after it was last held up
constexpr double kLoanLasts = 0.25;
constexpr double kLongestTurn = 1.5;  ///< in which it gets nowhere, as when the other is in a dead end
constexpr double kLongestStall = 8;

struct Contact {
  Vec2 way;
  double least = 0;  ///< distance that it must keep
  const Figure* other = nullptr;
};

/// The part of a shift that takes it into none of the others.
Vec2 pastBodies(Vec2 shift, std::span<const Contact> contacts) {
  for (int round = 0; round < 3; ++round) {
    for (const Contact& contact : contacts) {
      const Vec2 toward = normalized(contact.way);
      shift = shift - toward * std::max(0.0, dot(shift, toward) - std::max(0.0, length(contact.way) - contact.least));
    }
  }
  return shift;
}

Place stepAmong(const Agent& agent, Vec2 shift, std::span<const Contact> contacts) {
  // A wall may turn the step back into a body, so a little more pressure is let pass.
  for (const double share : {1.0, 0.3}) {
    const Place end = slide(*agent.filter, agent.place, pastBodies(shift * share, contacts));
    const Vec2 made = plan(end.position - agent.place.position);
    if (std::ranges::all_of(contacts, [&](const Contact& contact) {
          return distance(made, contact.way) >= std::min(length(contact.way), 0.9 * contact.least) - 1e-9;
        })) {
      return end;
    }
  }
  return agent.place;
}

/// One that must give way goes on only if its own way leads clear.
void giveWay(const World& world, Agent& agent) {
  Jam& jam = agent.jam;
  if (world.time >= jam.ticketEnds) jam.own = {};
  if (world.time >= jam.loanEnds) jam.borrowed = {};
  if (jam.givesWay() && dot(normalized(agent.wanted), jam.wayOut) < 0.5) agent.wanted = jam.wayOut * agent.topSpeed();
}

void askForWay(World& world, Agent& agent, std::span<const Contact> contacts) {
  Jam& jam = agent.jam;
  const Vec2 ahead = normalized(agent.wanted);
  const double speed = dot(agent.velocity, ahead);
  jam.heldUp = jam.givesWay();
  if (speed >= 0.5 * std::min(length(agent.wanted), agent.topSpeed())) contacts = {};
  for (const Contact& contact : contacts) {
    const Vec2 toward = normalized(contact.way);
    if (length(contact.way) > contact.least / kPressed || dot(toward, ahead) <= 0) continue;
    jam.heldUp = true;
    if (jam.own == Rank{} && !jam.givesWay()) jam.own = {world.tickets++};
    const Rank lent{jam.rank().ticket, jam.rank().lenders + 1};
    Jam& other = world.agents[contact.other->slot].jam;
    if (other.rank() < lent) continue;
    other.borrowed = lent;
    other.loanEnds = world.time + kLoanLasts;
    other.wayOut = normalized(toward + leftOf(ahead) * (cross(ahead, toward) >= 0 ? 0.7 : -0.7));
  }
  if (jam.heldUp && agent.journey.stage != Stage::kIdle) jam.ticketEnds = world.time + kTicketLasts;
  jam.fruitless = jam.heldUp && !jam.givesWay() && speed < 0.05 * agent.topSpeed() ? jam.fruitless + world.tick : 0;
  if (jam.fruitless > kLongestTurn) jam = {.heldUp = true};
}

}  // namespace

void moveAmongBodies(World& world, Agent& agent) {
  // Where two can never pass, as in a long, narrow corridor with a queue at each end, a squeeze is better than a halt.
  const bool isSolid =
      agent.options.separation > 0 && agent.stalled < std::clamp(agent.options.patience / 2, 2.0, kLongestStall);
  if (isSolid) giveWay(world, agent);
  const Vec2 change = amongOthers(world, agent) - agent.velocity;
  const double most = agent.options.acceleration * world.tick;
  agent.velocity = agent.velocity + (length(change) > most ? normalized(change) * most : change);
  if (length(agent.velocity) > agent.options.speed) agent.velocity = normalized(agent.velocity) * agent.options.speed;

  std::array<Contact, kMostContacts> found;
  std::size_t count = 0;
  if (dot(agent.velocity, agent.velocity) < 1e-6) {
    agent.velocity = {};
  } else {
    const Vec2 shift = agent.velocity * world.tick;
    const double reach = agent.radius + world.widest + std::min(length(shift), Neighbours::kReach);
    if (isSolid) {
      world.forEachNeighbour(agent, reach, [&](const Figure& other, Vec2 way) {
        found.at(count++) = {way, kPressed * (agent.radius + other.radius), &other};
        return count < found.size();
      });
    }
    const Vec2 before = plan(agent.place.position);
    agent.standAt(stepAmong(agent, shift, std::span(found).first(count)));
    agent.velocity = (plan(agent.place.position) - before) * (1 / world.tick);
    if (length(agent.velocity) > 0.2 * agent.options.speed) agent.heading = normalized(agent.velocity);
  }
  if (isSolid) {
    askForWay(world, agent, std::span(found).first(count));
  } else {
    agent.jam = {};
  }
  world.neighbours.of(world.slotOf(agent)) = world.figureOf(agent);
}

}  // namespace navbake::runtime
