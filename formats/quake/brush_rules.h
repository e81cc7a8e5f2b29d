// What the names in a brush map mean. Games rename things, so the config can replace each list.
#pragma once

#include <map>

#include "bake/core/pattern.h"

namespace navbake {

/// Patterns by the word for what they stand for, such as "door". If several match, the first word of the alphabet wins.
using BrushNames = std::map<std::string, Patterns>;

struct BrushRules {
  /// Of `classname`. Any other entity with brushes is solid, and without is a plain marker.
  BrushNames entities{
      {"bobbing", {"func_bobbing"}},
      {"door", {"func_door*"}},
      {"empty", {"func_?(detail_)illusionary*", "func_areaportal*", "func_viscluster", "func_timer"}},
      {"hazard", {"trigger_hurt", "target_kill"}},
      {"ladder", {"func_ladder"}},
      {"lift", {"func_plat*"}},
      {"model", {"misc_model"}},
      {"pad", {"trigger_push", "target_push"}},
      {"prefab", {"misc_external_map", "func_instance"}},
      {"start", {"info_player_@(start|deathmatch|coop|team*)", "team_ctf_@(red|blue)@(spawn|player)"}},
      {"teleport", {"trigger_teleport", "target_teleporter"}},
      {"trigger", {"trigger_*"}},
      {"water", {"func_water*"}},
  };
  /// Of textures that have no shader. Any other is solid.
  BrushNames textures{
      {"empty",
       {"?(*/)@(hint|hintskip|trigger|origin|areaportal|clusterportal|antiportal|donotenter|nodrop|lightgrid)",
        "?(*/)@(botclip|monsterclip|nodrawnonsolid|fog)", "aaatrigger", "[*]teleport*"}},
      {"hazard", {"[*!]@(lava|slime)*", "liquids/*@(lava|slime)*"}},
      {"ladder", {"common/ladder*"}},
      {"unseen", {"common/@(nodraw|skip)"}},
      {"water", {"[*!]*", "liquids/*"}},
  };
};

/// The word that a name stands for, or "".
inline std::string_view meaningIn(const BrushNames& names, std::string_view name) {
  const MatchableName matchable(name);
  for (const auto& [word, patterns] : names) {
    if (matchable.matches(patterns)) return word;
  }
  return {};
}

}  // namespace navbake
