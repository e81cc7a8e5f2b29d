#include "formats/quake/textures.h"

#include <set>
#include <utility>

#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/quake/words.h"

namespace navbake::quake {
namespace {

Matter matterOfShader(const std::set<std::string>& parameters) {
  const auto hasAny = [&](std::initializer_list<const char*> words) {
    return std::ranges::any_of(words, [&](const char* word) { return parameters.contains(word); });
  };
  if (hasAny({"ladder"})) return Matter::kLadder;
  if (hasAny({"playerclip"})) return Matter::kSolid;
  if (hasAny({"lava", "slime"})) return Matter::kHazard;
  if (hasAny({"water"})) return Matter::kWater;
  if (hasAny({"origin", "areaportal", "clusterportal", "donotenter", "botclip", "monsterclip", "nodrop", "fog", "hint",
              "trigger"})) {
    return Matter::kEmpty;
  }
  return hasAny({"nonsolid"}) ? Matter::kUnseen : Matter::kSolid;
}

}  // namespace

Textures::Textures(const MeshFile& file) : rules_(file.brushes.textures) {
  for (const std::string& name : file.list ? file.list("../scripts") : std::vector<std::string>()) {
    if (lowerCase(name).ends_with(".shader")) readShaders(decodeText(file.beside("../scripts/" + name)), name);
  }
}

/// Games pass over a script that is broken, and so does this.
void Textures::readShaders(std::string_view text, const std::string& name) {
  std::string plain(text);
  std::ranges::replace(plain, '"', ' ');
  Words words(plain, name);
  std::string shader;
  std::set<std::string> parameters;
  for (int depth = 0; words.peek() != 0;) {
    const std::string word = lowerCase(words.take());
    if (word == "{") {
      ++depth;
    } else if (word == "}") {
      depth = std::max(0, depth - 1);
      if (depth == 0) shaders_.emplace(shader, matterOfShader(std::exchange(parameters, {})));
    } else if (depth == 0) {
      shader = word;
    } else if (word == "surfaceparm" && words.peek() != 0) {
      parameters.insert(lowerCase(words.take()));
    }
  }
}

Matter Textures::matterOf(std::string_view texture) {
  if (const auto found = known_.find(texture); found != known_.end()) return found->second;
  const std::string_view word = meaningIn(rules_, texture);
  Matter matter = Matter::kSolid;
  for (const auto& [name, meant] : {std::pair("empty", Matter::kEmpty),
                                    {"hazard", Matter::kHazard},
                                    {"ladder", Matter::kLadder},
                                    {"unseen", Matter::kUnseen},
                                    {"water", Matter::kWater}}) {
    if (word == name) matter = meant;
  }
  if (const auto shader = shaders_.find("textures/" + lowerCase(texture)); shader != shaders_.end()) {
    matter = shader->second;
  }
  return known_[std::string(texture)] = matter;
}

}  // namespace navbake::quake
