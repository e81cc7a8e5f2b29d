// The one header that a plugin library needs. docs/plugins.md has the recipe.
#pragma once

#include "bake/pipeline/registry.h"

namespace navbake {

/// Rises whenever an installed header changes so that libraries must be compiled again.
inline constexpr int kPluginInterfaceVersion = 4;

}  // namespace navbake

/// Begins the function that adds a library's plugins: `NAVBAKE_PLUGIN_LIBRARY(registry) { registry.add(...); }`
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a parameter
#define NAVBAKE_PLUGIN_LIBRARY(registry)                                          \
  extern "C" [[gnu::visibility("default")]] int navbakePluginInterfaceVersion() { \
    return navbake::kPluginInterfaceVersion;                                      \
  }                                                                               \
  extern "C" [[gnu::visibility("default")]] void navbakeAddPlugins(navbake::Registry& registry)
// NOLINTEND(bugprone-macro-parentheses)
