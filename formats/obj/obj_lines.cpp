#include "formats/obj/obj_lines.h"

#include <algorithm>

#include "bake/core/text.h"

namespace navbake {

std::string_view ObjLines::takeLine() {
  // Each search goes on from where it stopped, since most files have only one of the two.
  beforeReturn_ = std::min(rest_.find('\r', beforeReturn_), rest_.size());
  beforeFeed_ = std::min(rest_.find('\n', beforeFeed_), rest_.size());
  const std::size_t end = std::min(beforeReturn_, beforeFeed_);
  const std::string_view line = trimmed(rest_.substr(0, end));
  unterminated_ = end == rest_.size();
  const std::size_t taken = std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1));
  rest_.remove_prefix(taken);
  beforeReturn_ -= std::min(beforeReturn_, taken);
  beforeFeed_ -= std::min(beforeFeed_, taken);
  ++number_;
  return line;
}

bool ObjLines::next() {
  if (rest_.empty()) return false;
  joined_.clear();
  for (line_ = takeLine(); line_.ends_with('\\') && !line_.starts_with('#') && !rest_.empty(); line_ = takeLine()) {
    joined_.append(line_.substr(0, line_.size() - 1)) += ' ';
  }
  if (!joined_.empty()) line_ = joined_.append(line_);
  return true;
}

std::vector<std::string_view> runsOfObjLines(std::string_view text, std::size_t size) {
  std::vector<std::string_view> runs;
  while (!text.empty()) {
    std::size_t end = size;
    // A run ends at an LF, unless that line may go on.
    while ((end = text.find('\n', end)) != std::string_view::npos) {
      const std::size_t begin = end == 0 ? 0 : text.rfind('\n', end - 1) + 1;
      ++end;
      if (!trimmed(text.substr(begin, end - begin)).ends_with('\\')) break;
    }
    runs.push_back(text.substr(0, end));
    text.remove_prefix(runs.back().size());
  }
  return runs;
}

}  // namespace navbake
