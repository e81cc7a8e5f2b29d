#pragma once

#include "bake/surface/surface.h"

namespace navbake {

/// A wall that stands for whatever ends the surface where no wall or ledge does: a ceiling that the head would touch,
/// a cliff of tiny treads, deep water or excluded ground. It lies a radius beyond the cell's side.
struct ImpliedBorder {
  Border border;
  CellId cell = 0;
};

std::vector<ImpliedBorder> impliedBordersOf(const Surface& surface);

}  // namespace navbake
