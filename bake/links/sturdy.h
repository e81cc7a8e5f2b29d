// Room for error in jumps and drops.
#pragma once

#include "bake/links/scout.h"

namespace navbake {

/// A leap with this much to spare is sturdy, in metres. It is less for an agent that is narrower than a person.
inline double sturdyMargin(const AgentProfile& agent) { return 0.15 * std::min(1.0, agent.radius / 0.4); }

/// Whether it is a jump or a drop by the agent's own legs.
bool isLeap(const Link& link);

/// The leap with a straight run-up that gives its speed from rest, if the agent needs one and there is ground for it.
/// Otherwise as it is.
Link withRunUp(Link leap, const Arena& arena);

/// The most of a few margins, up to `most`, that a leap has. It must have passed the physical test.
double marginOf(const Link& leap, double most, const Arena& arena);

/// Moves a leap's ends and changes its arc, as long as that gives it more margin, up to `most`. Notes the margin.
void makeSturdy(TestedLink& leap, double most, const Arena& arena);

/// Notes how far a sturdy leap may be moved either way along its ledge, if that is worth knowing.
void measureWidth(Link& leap, const Arena& arena);

}  // namespace navbake
