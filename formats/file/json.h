#pragma once

#include <nlohmann/json.hpp>
#include <ostream>

#include "bake/core/vec.h"

namespace navbake {

using Json = nlohmann::ordered_json;

inline double rounded(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }
inline Json jsonOf(Vec3 p) { return {rounded(p.x), rounded(p.y), rounded(p.z)}; }
inline Json jsonOf(const Box3& box) {
  return box.empty() ? Json() : Json{{"min", jsonOf(box.lo)}, {"max", jsonOf(box.hi)}};
}

/// An indent of -1 puts it on one line. Bytes of a name that are not UTF-8 are replaced.
inline void print(const Json& json, std::ostream& out, int indent = 2) {
  out << json.dump(indent, ' ', false, Json::error_handler_t::replace) << "\n";
}

}  // namespace navbake
