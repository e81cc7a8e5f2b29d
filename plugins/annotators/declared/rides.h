// The links of triggers and lifts, whose ends are found and not given.
#pragma once

#include "bake/links/fling.h"
#include "bake/pipeline/plugin.h"

namespace navbake {

/// What the searches of one sector share.
struct RideSearch {
  RideSearch(const Context& own, std::span<const Brink> allBrinks);

  const Context& context;
  Arena arena;
  std::span<const Brink> brinks;
  std::vector<CellId> islands;
  /// Each trigger's. One that has none is only kept out of.
  std::vector<std::optional<TriggerEffect>> effects;
  std::vector<Prop> waters;
  std::vector<std::string> warnings;
};

/// A way into a trigger.
struct Entry {
  Spot spot;
  Vec3 touch;            ///< where the feet are when the body meets it
  std::string_view way;  ///< "jump" or "swim"; empty if it is one more step
};

/// Nearest to its middle first.
std::vector<Entry> entriesOf(std::uint32_t trigger, const RideSearch& search);

/// Each gives its links, and a warning if it has none.
LinkPlan linksOfTrigger(std::uint32_t trigger, const RideSearch& search);
LinkPlan linksOfLift(const Lift& lift, const RideSearch& search);

}  // namespace navbake
