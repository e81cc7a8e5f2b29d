#pragma once

#include "bake/surface/detail/detail.h"
#include "bake/surface/detail/fragments.h"

namespace navbake {

/// The patches and lumps that stand for the fine triangles of a chunk.
Detail summarize(ChunkWork work);

}  // namespace navbake
