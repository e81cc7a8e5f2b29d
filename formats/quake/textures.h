#pragma once

#include "formats/quake/entity.h"

namespace navbake::quake {

/// What the textures of a .map make of a brush: by the game's shaders, in scripts/ beside the map's folder, and else by
/// the rules.
class Textures {
 public:
  explicit Textures(const MeshFile& file);

  Matter matterOf(std::string_view texture);

 private:
  void readShaders(std::string_view text, const std::string& name);

  const BrushNames& rules_;
  std::map<std::string, Matter, std::less<>> shaders_;  // by their names in small letters
  std::map<std::string, Matter, std::less<>> known_;
};

}  // namespace navbake::quake
