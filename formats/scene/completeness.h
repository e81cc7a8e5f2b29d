// Assimp hangs on a PLY file that is cut short, and reads part of a text STL file without a word.
// Each check throws InputError with `source` and the cause.
#pragma once

#include <string>
#include <string_view>

namespace navbake {

void requireWholePly(std::string_view bytes, const std::string& source);
/// Also refuses nodes that are nested too deep, or that are instances of themselves.
void requireWholeCollada(std::string_view text, const std::string& source);
void requireWholeStl(std::string_view bytes, const std::string& source);

}  // namespace navbake
