// Advice to the GNU C library's allocator. With another library it does nothing.
#pragma once

namespace navbake {

/// Called once, before any other thread starts.
void tuneHeap();

}  // namespace navbake
