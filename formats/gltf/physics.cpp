#include "formats/gltf/physics.h"

#include <array>
#include <numbers>

#include "bake/core/text.h"

namespace navbake::gltf {
namespace {

constexpr int kSides = 24;  // of a round shape, which they touch from outside

/// A ring round the Y axis, and with `rise` of 1 or -1 a dome over or under it.
void addRound(double y, double radius, int rise, std::vector<Vec3>& points) {
  constexpr double kStep = 2 * std::numbers::pi / kSides;
  const double outer = radius / std::cos(kStep / 2);
  for (int ring = 0; ring < (rise == 0 ? 1 : kSides / 4); ++ring) {
    const double up = rise == 0 ? 0 : (ring + 0.5) * kStep;
    const double across = outer * (rise == 0 ? 1 : std::cos(up) / std::cos(kStep / 2));
    for (int side = 0; side < kSides; ++side) {
      const double round = (side + 0.5) * kStep;
      points.push_back({across * std::cos(round), y + rise * outer * std::sin(up), across * std::sin(round)});
    }
  }
}

std::vector<Vec3> cornersOfBox(const Json& sizes) {
  const auto [x, y, z] = sizes.value("size", std::array{1.0, 1.0, 1.0});
  std::vector<Vec3> corners;
  corners.reserve(8);
  for (int i = 0; i < 8; ++i) corners.push_back(Vec3{i % 2 == 0 ? -x : x, i % 4 < 2 ? -y : y, i < 4 ? -z : z} * 0.5);
  return corners;
}

/// A sphere, a capsule or a cylinder. The two families of extensions have different defaults.
std::vector<Vec3> pointsOfRound(const std::string& type, const Json& sizes, bool isOmi) {
  const double radius = sizes.value("radius", isOmi || type == "sphere" ? 0.5 : 0.25);
  double height = type == "sphere" ? 0 : sizes.value("height", isOmi ? 2.0 : 0.5);
  // A capsule's height is between the centres of its ends, but one with a single radius is of the older kind.
  if (type == "capsule" && isOmi) {
    height = sizes.contains("radius") ? std::max(0.0, height - 2 * radius) : sizes.value("height", 1.0);
  }
  const int rise = type == "cylinder" ? 0 : 1;
  std::vector<Vec3> points;
  addRound(height / 2, sizes.value("radiusTop", radius), rise, points);
  addRound(-height / 2, sizes.value("radiusBottom", radius), -rise, points);
  return points;
}

PhysicsShape shapeOf(const Json& shape, bool isOmi) {
  const std::string type = shape.value("type", "");
  const Json& sizes = shape.contains(type) ? shape.at(type) : shape;
  PhysicsShape result{.trigger = shape.value("isTrigger", false)};
  if (type == "box") {
    result.points = cornersOfBox(sizes);
  } else if (type == "sphere" || type == "capsule" || type == "cylinder") {
    result.points = pointsOfRound(type, sizes, isOmi);
  } else if (type == "convex" || type == "hull" || type == "trimesh") {
    result.mesh = sizes.at("mesh");
    result.convex = type != "trimesh";
  } else if (type == "plane" && sizes.contains("sizeX") && sizes.contains("sizeZ")) {
    const double x = sizes.at("sizeX").get<double>() / 2;
    const double z = sizes.at("sizeZ").get<double>() / 2;
    result.points = {{-x, 0, -z}, {-x, 0, z}, {x, 0, -z}, {x, 0, z}};
    result.convex = false;
  } else {
    result.unread = (type == "plane" ? "an endless plane" : "a collider of the type " + inQuotes(type)) +
                    " is not read; use a box or a mesh";
  }
  return result;
}

/// What a collider or a trigger of KHR_physics_rigid_bodies names. Nothing for one that only gathers others.
std::optional<PhysicsShape> geometryOfKhr(const Json& use, const Document& document) {
  const Json& geometry = use.contains("geometry") ? use.at("geometry") : use;
  if (geometry.contains("shape")) {
    const Json& implicit = extension(document.root(), "KHR_implicit_shapes");
    const Json& list = implicit.is_null() ? extension(document.root(), "KHR_collision_shapes") : implicit;
    return shapeOf(list.at("shapes").at(geometry.at("shape").get<std::size_t>()), false);
  }
  if (!geometry.contains("node") && !geometry.contains("mesh")) return std::nullopt;
  const Json& holder = geometry.contains("node") ? document.item("nodes", geometry.at("node")) : geometry;
  if (!holder.contains("mesh") || !member(holder, "children").empty()) {
    return PhysicsShape{.unread = "a collider made of several nodes is not read; give each its own"};
  }
  return PhysicsShape{.convex = geometry.value("convexHull", false), .mesh = holder.at("mesh")};
}

/// The node itself or the nearest above it that is a body. Failing that, the node.
const Json& bodyOf(std::size_t node, const Document& document, const NodeTree& tree) {
  for (std::optional<std::size_t> at = node; at; at = tree.parentOf(*at)) {
    const Json& candidate = document.item("nodes", *at);
    const Json& omi = extension(candidate, "OMI_physics_body");
    if (omi.contains("motion") || omi.contains("type") ||
        extension(candidate, "KHR_physics_rigid_bodies").contains("motion")) {
      return candidate;
    }
  }
  return document.item("nodes", node);
}

}  // namespace

std::vector<PhysicsShape> physicsShapesOf(std::size_t node, const Document& document, const NodeTree& tree) {
  const Json& own = document.item("nodes", node);
  std::vector<PhysicsShape> shapes;
  const auto add = [&](std::optional<PhysicsShape> shape, bool trigger) {
    if (!shape) return;
    const Json& body = bodyOf(node, document, tree);
    shape->trigger = shape->trigger || trigger || member(extension(body, "OMI_physics_body"), "type") == "trigger";
    shape->body = (trigger ? own : body).value("name", "");
    shapes.push_back(std::move(*shape));
  };
  const auto omiShape = [&](const char* name, const char* list, const Json& index) -> std::optional<PhysicsShape> {
    if (!index.is_number_unsigned()) return std::nullopt;  // -1 says that there is none
    return shapeOf(extension(document.root(), name).at(list).at(index.get<std::size_t>()), true);
  };
  for (const bool trigger : {false, true}) {
    const char* use = trigger ? "trigger" : "collider";
    add(omiShape("OMI_physics_shape", "shapes", member(member(extension(own, "OMI_physics_body"), use), "shape")),
        trigger);
    add(geometryOfKhr(member(extension(own, "KHR_physics_rigid_bodies"), use), document), trigger);
  }
  add(omiShape("OMI_physics_shape", "shapes", member(extension(own, "OMI_physics_shape"), "shape")), false);
  add(omiShape("OMI_collider", "colliders", member(extension(own, "OMI_collider"), "collider")), false);
  return shapes;
}

}  // namespace navbake::gltf
