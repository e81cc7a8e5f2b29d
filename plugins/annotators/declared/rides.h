// The links of triggers and lifts, whose ends are found and not given.
#pragma once

#include "bake/pipeline/plugin.h"

namespace navbake {

/// `islands` are those of the context's surface. Each gives its links, and a warning if it has none.
LinkPlan linksOfTrigger(std::uint32_t trigger, std::span<const CellId> islands, std::span<const Brink> brinks,
                        const Context& context);
LinkPlan linksOfLift(const Lift& lift, std::span<const CellId> islands, const Context& context);

}  // namespace navbake
