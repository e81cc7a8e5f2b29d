// The kinds of geometry, each in its own axes.
#pragma once

#include "bake/model/scene.h"
#include "formats/crystal/element.h"

namespace navbake::crystal {

/// Triangles of one material.
struct Part {
  std::string material;
  std::vector<Triangle> triangles;
  bool tessellated = false;
};

struct Shape {
  std::vector<Part> parts;
  std::vector<Portal> portals;
  std::string unread;  ///< the kind of an element that should give geometry, but is not read

  void transform(const Transform& by);
};

/// Each from its <params>. A protomesh has a part of a genmesh's.
Shape readGenmesh(const Element& params, const FileFinder& find);
Shape readThing(const Element& params);
/// A 3D sprite, in its first frame.
Shape readSprite(const Element& params);

/// What a <trimesh> puts in the place of the visible geometry, which may be nothing. No value if it changes nothing.
std::optional<Shape> readTrimesh(const Element& trimesh);

/// `corners` are those of the polygon that it is in, if any.
Portal readPortal(const Element& portal, std::vector<Vec3> corners = {});

}  // namespace navbake::crystal
