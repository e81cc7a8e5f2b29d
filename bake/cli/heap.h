// Advice to the GNU C library's allocator. With another library these do nothing.
#pragma once

namespace navbake {

/// Called once, before any other thread starts.
void tuneHeap();

/// Hands freed memory back to the system. It is worth its time only after much work.
void trimHeap();

}  // namespace navbake
