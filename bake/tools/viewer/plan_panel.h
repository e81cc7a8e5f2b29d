#pragma once

#include "bake/tools/viewer/plan_legend.h"
#include "bake/tools/viewer/storeys.h"

namespace navbake {

/// One storey from above, over a scale bar. `sectors` are the graphs of one method and agent, in the working frame.
/// With a `level`, its floors and tagged objects are drawn too. The picture's longer side is `side` pixels.
Drawing drawPanel(const Storey& storey, std::span<const Graph> sectors, const Scene* level, double side,
                  PlanLegend& legend);

}  // namespace navbake
