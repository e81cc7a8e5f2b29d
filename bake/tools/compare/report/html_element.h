#pragma once

#include <string>

namespace navbake {

/// `attributes` and `inside` are markup, so a user's text in them must have been escaped.
inline std::string element(const std::string& tag, const std::string& attributes, const std::string& inside) {
  return "<" + tag + (attributes.empty() ? "" : " ") + attributes + ">" + inside + "</" + tag + ">\n";
}

}  // namespace navbake
