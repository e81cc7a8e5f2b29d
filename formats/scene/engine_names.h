// What Unreal, Godot and Maya mean by the names of objects.
#pragma once

#include "bake/model/scene.h"

namespace navbake {

/// Less Maya's namespaces: "town:house:Door" is "Door".
inline std::string_view withoutNamespace(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// Whether Godot leaves out a node of this name, and all below it.
bool isUnimported(std::string_view name);

struct EngineMeaning {
  Role role = Role::kPlain;
  bool convex = false;
  /// The names that it may stand for, the likeliest first.
  std::vector<std::string> subjects;
  bool replaces = false;  ///< the mesh of that name, which is only seen
};

EngineMeaning engineMeaningOf(const Object& object);

}  // namespace navbake
