#pragma once

#include <string>

#include "bake/core/bytes.h"
#include "bake/links/brinks.h"
#include "bake/links/scout.h"
#include "bake/surface/surface_fields.h"

namespace navbake {

NAVBAKE_FIELDS(Brink, spot, outward, halfLength, lip, minor);
NAVBAKE_FIELDS(Link, type, route, action);
NAVBAKE_FIELDS(Hop, from, to, length, type, width, weakness, throughDoor, usable);

/// A link in a third of the memory, since most of an Action is empty.
class PackedLink {
 public:
  PackedLink() = default;
  explicit PackedLink(const Link& link) : bytes(bytesOf(link)) { bytes.shrink_to_fit(); }

  [[nodiscard]] Link unpacked() const { return valueIn<Link>(bytes); }

  std::string bytes;
};

/// A link that the search has kept.
struct KeptLink {
  PackedLink link;
  Hop hop;
  std::optional<double> margin;  ///< as the link has it

  KeptLink() = default;
  explicit KeptLink(const TestedLink& tested) : link(tested.link), hop(tested.hop), margin(tested.link.action.margin) {}
};

NAVBAKE_FIELDS(PackedLink, bytes);
NAVBAKE_FIELDS(KeptLink, link, hop, margin);

}  // namespace navbake
