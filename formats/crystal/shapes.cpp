#include "formats/crystal/shapes.h"

#include <map>
#include <numbers>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "formats/crystal/buffers.h"
#include "formats/scene/add_polygon.h"

namespace navbake::crystal {
namespace {

/// Indices, and the element to blame for a bad one.
struct Indices {
  Element origin;
  std::vector<double> values;
};

Vec3 vertexAt(double index, std::span<const Vec3> vertices, const Element& origin) {
  if (index < 0 || index >= static_cast<double>(vertices.size()) || index != std::floor(index)) {
    origin.fail("the vertex " + formatExact(index) + " is not there; the mesh has " + std::to_string(vertices.size()) +
                ", counted from 0");
  }
  return vertices[static_cast<std::size_t>(index)];
}

void addTriangles(const Indices& indices, std::span<const Vec3> vertices, std::vector<Triangle>& triangles) {
  if (indices.values.size() % 3 != 0) indices.origin.fail("the indices do not come in threes; is the list cut short?");
  const auto at = [&](std::size_t i) { return vertexAt(indices.values[i], vertices, indices.origin); };
  for (std::size_t i = 0; i < indices.values.size(); i += 3) triangles.push_back({at(i), at(i + 1), at(i + 2)});
}

Indices indicesOf(const Element& t) { return {t, {t.number("v1"), t.number("v2"), t.number("v3")}}; }

std::vector<Vec3> verticesOf(const Element& parent) { return listOf(parent.children("v"), &Element::vector); }

/// Adds a triangle for each <t>.
void addTrianglesOf(const Element& parent, std::span<const Vec3> vertices, std::vector<Triangle>& triangles) {
  for (const Element& triangle : parent.children("t")) addTriangles(indicesOf(triangle), vertices, triangles);
}

void addVertices(const Buffer& buffer, const Element& origin, std::vector<Vec3>& vertices) {
  if (buffer.components < 3 || buffer.values.size() % buffer.components != 0) {
    origin.fail("the positions are cut short, or have fewer than three components");
  }
  for (std::size_t i = 0; i < buffer.values.size(); i += buffer.components) {
    vertices.push_back({buffer.values[i], buffer.values[i + 1], buffer.values[i + 2]});
  }
}

/// Of a <vertices>, whose format gives what follows each position.
Buffer bufferOf(const Element& list) {
  Buffer buffer{list.numbers(), 3};
  for (const char letter : list.attribute("format")) {
    const std::size_t kind = std::string_view("vunc").find(letter);
    if (kind == std::string_view::npos) {
      list.fail("the format " + inQuotes(list.attribute("format")) + " is not made of v, u, n and c");
    }
    buffer.components += kind == 0 ? 0 : kind + 1;
  }
  return buffer;
}

Part readSubmesh(const Element& submesh, const std::string& meshMaterial, const std::vector<Vec3>& vertices,
                 const FileFinder& find) {
  Part part{submesh.child("material") ? submesh.child("material").text() : meshMaterial, {}};
  const Element buffer = submesh.child("indexbuffer");
  if (buffer) addTriangles({buffer, readBuffer(buffer, find).values}, vertices, part.triangles);
  addTrianglesOf(submesh, vertices, part.triangles);
  return part;
}

void addBox(const Element& box, std::vector<Triangle>& triangles) {
  const Box3 space = boxAround(box.child("min").vector(), box.child("max").vector());
  const auto corner = [&](int i) {
    const auto& [lo, hi] = space;
    return Vec3{i % 2 == 0 ? lo.x : hi.x, i % 4 < 2 ? lo.y : hi.y, i < 4 ? lo.z : hi.z};
  };
  for (const auto& [a, b, c, d] :
       {std::array{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}) {
    triangles.insert(triangles.end(), {{corner(a), corner(b), corner(c)}, {corner(a), corner(c), corner(d)}});
  }
}

std::vector<Triangle> sphereOf(const Element& sphere) {
  const double rim = sphere.number("rimvertices", 8);
  if (rim < 3 || rim > 512) sphere.fail("a sphere must have 3 to 512 rim vertices");
  const double radius = sphere.number("radius", 1);
  const Vec3 size = sphere.child("radius") ? sphere.child("radius").vector() : Vec3{radius, radius, radius};
  const Vec3 centre = sphere.child("center").vector();
  const auto isOn = [&](const char* name) { return parseSwitch(sphere.attribute(name)).value_or(false); };
  const auto slices = static_cast<int>(rim);
  const int rings = std::max(1, slices / 2);  // from the equator to a pole
  const auto at = [&](int ring, int slice) {
    const double up = std::numbers::pi / 2 * ring / rings;
    const double round = 2 * std::numbers::pi * (slice % slices) / slices;
    const double out = std::abs(ring) == rings ? 0 : std::cos(up);
    return centre + Vec3{size.x * out * std::cos(round), size.y * std::sin(up), size.z * out * std::sin(round)};
  };
  std::vector<Triangle> triangles;
  for (int ring = isOn("toponly") ? 0 : -rings; ring < rings; ++ring) {
    for (int k = 0; k < slices; ++k) {
      if (ring > -rings) triangles.push_back({at(ring, k), at(ring + 1, k), at(ring, k + 1)});
      if (ring + 1 < rings) triangles.push_back({at(ring, k + 1), at(ring + 1, k), at(ring + 1, k + 1)});
    }
  }
  if (isOn("reversed")) {
    for (Triangle& triangle : triangles) std::swap(triangle.b, triangle.c);
  }
  return triangles;
}

bool isUnreadGeometry(std::string_view kind) {
  constexpr std::array<std::string_view, 10> kKinds{"cylinder", "capsule", "cone",   "quad",  "vblock",
                                                    "vroom",    "cube",    "circle", "curve", "clone"};
  return std::ranges::find(kKinds, kind) != kKinds.end();
}

class ThingReader {
 public:
  Shape read(const Element& params) && {
    readPart(params, 0);
    Shape shape{{}, std::move(portals_), unread_};
    for (auto& [material, triangles] : byMaterial_) shape.parts.push_back({material, std::move(triangles)});
    return shape;
  }

 private:
  void readPart(const Element& part, int depth) {
    part.requireShallow(depth, "parts");
    const std::vector<Vec3> vertices = verticesOf(part);
    for (const Element& child : part.children()) {
      if (isUnreadGeometry(child.kind())) unread_ = child.kind();
      if (child.kind() == "material") material_ = child.text();
      if (child.kind() == "part") readPart(child, depth + 1);
      if (child.kind() == "p") readPolygon(child, vertices);
    }
  }

  void readPolygon(const Element& polygon, std::span<const Vec3> vertices) {
    std::vector<double> indices;
    std::vector<Vec3> corners;
    for (const Element& index : polygon.children("v")) {
      if (!indices.empty() && (index.number() == indices.back() || index.number() == indices[0])) continue;
      corners.push_back(vertexAt(indices.emplace_back(index.number()), vertices, index));
    }
    if (corners.size() < 3) return;
    const Element portal = polygon.child("portal");
    if (portal) portals_.push_back(readPortal(portal, corners));
    if (portal && portals_.back().name.empty()) portals_.back().name = polygon.attribute("name");
    const Element collides = polygon.child("colldet");
    if ((portal && !portals_.back().mirror) || (collides && !collides.truth())) return;
    addPolygon(corners, 0, byMaterial_[polygon.child("material") ? polygon.child("material").text() : material_]);
  }

  std::string material_;
  std::string unread_;
  std::map<std::string, std::vector<Triangle>> byMaterial_;
  std::vector<Portal> portals_;
};

}  // namespace

void Shape::transform(const Transform& by) {
  const bool mirrors = by.determinant() < 0;
  for (Part& part : parts) {
    for (Triangle& triangle : part.triangles) {
      triangle = {by(triangle.a), by(mirrors ? triangle.c : triangle.b), by(mirrors ? triangle.b : triangle.c)};
    }
  }
  for (Portal& portal : portals) {
    for (Vec3& corner : portal.corners) corner = by(corner);
    if (mirrors) std::ranges::reverse(portal.corners);
    if (portal.warp) portal.warp = by * *portal.warp * by.inverse();
  }
}

Shape readGenmesh(const Element& params, const FileFinder& find) {
  std::vector<Vec3> vertices;
  std::vector<Indices> lists;
  std::vector<Element> submeshes;
  const std::string material = params.child("material").text();
  Shape shape{{{material, {}}}, {}};
  for (const Element& child : params.children()) {
    const std::string_view kind = child.kind();
    const std::string buffer = kind == "renderbuffer" ? child.attribute("name") : "";
    if (kind == "v") vertices.push_back(child.vector());
    if (kind == "t") lists.push_back(indicesOf(child));
    if (kind == "vertices") addVertices(bufferOf(child), child, vertices);
    if (kind == "triangles") lists.push_back({child, child.numbers()});
    if (buffer == "position") addVertices(readBuffer(child, find), child, vertices);
    if (buffer == "index") lists.push_back({child, readBuffer(child, find).values});
    if (isUnreadGeometry(kind)) shape.unread = kind;
    if (kind == "submesh" && (child.child("indexbuffer") || child.child("t"))) submeshes.push_back(child);
    if (kind == "sphere") shape.parts.push_back({material, sphereOf(child), true});
    if (kind == "box") addBox(child, shape.parts[0].triangles);
  }
  if (submeshes.empty()) {
    for (const Indices& list : lists) addTriangles(list, vertices, shape.parts[0].triangles);
  }
  // A box's or a sphere's own vertices are the engine's to number, and its submeshes only say how it looks.
  if (vertices.empty() && (params.child("box") || params.child("sphere"))) return shape;
  for (const Element& submesh : submeshes) shape.parts.push_back(readSubmesh(submesh, material, vertices, find));
  return shape;
}

Shape readThing(const Element& params) { return ThingReader().read(params); }

Shape readSprite(const Element& params) {
  Shape shape{{{params.child("material").text(), {}}}, {}};
  addTrianglesOf(params, verticesOf(params.child("frame")), shape.parts[0].triangles);
  return shape;
}

std::optional<Shape> readTrimesh(const Element& trimesh) {
  if (trimesh.child("default")) return std::nullopt;
  Shape shape{{Part{}}, {}};
  for (const Element& box : trimesh.children("box")) addBox(box, shape.parts[0].triangles);
  for (const Element& mesh : trimesh.children("mesh")) {
    for (const Element& child : mesh.children()) {
      if (child.kind() != "v" && child.kind() != "t") shape.unread = child.kind();
    }
    addTrianglesOf(mesh, verticesOf(mesh), shape.parts[0].triangles);
  }
  return shape;
}

Portal readPortal(const Element& portal, std::vector<Vec3> corners) {
  for (const Element& corner : portal.children("v")) corners.push_back(corner.vector());
  // Old things name the sector in the portal's own text.
  const std::string target = portal.child("sector") ? portal.child("sector").text() : portal.text();
  Portal result{.name = portal.attribute("name"),
                .corners = std::move(corners),
                .target = target,
                .mirror = portal.child("mirror") && portal.child("mirror").truth()};
  if (result.corners.size() < 3) portal.fail("a portal has fewer than three corners");
  if (portal.child("matrix") || portal.child("wv") || portal.child("ww")) {
    const Vec3 after = portal.child("wv").vector();
    const Vec3 before = portal.child("ww") ? portal.child("ww").vector() : after;
    const Transform matrix = portal.child("matrix").matrix();
    if (std::abs(matrix.determinant()) < 1e-9) portal.fail("a portal's matrix flattens space");
    result.warp = Transform{.shift = after} * matrix.inverse() * Transform{.shift = -before};
  }
  return result;
}

}  // namespace navbake::crystal
