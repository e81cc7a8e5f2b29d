#include "formats/crystal/read_world.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "formats/crystal/catalogue.h"
#include "formats/crystal/shapes.h"

namespace navbake::crystal {
namespace {

/// Meshes in all, counting each child of each use of a factory.
constexpr std::size_t kMostMeshes = 5'000'000;

bool hasNoTriangles(std::string_view kind) {
  constexpr std::array<std::string_view, 12> kKinds{"",         "null", "particles", "emit", "haze",   "sprite.2d",
                                                    "fountain", "fire", "snow",      "rain", "spiral", "explosion"};
  return std::ranges::find(kKinds, kind) != kKinds.end();
}

/// A key with no value is "true". Its other attributes get dotted names.
void addKeys(const Element& parent, Properties& properties) {
  for (const Element& key : parent.children("key")) {
    const std::string name = key.attribute("name");
    const auto attributes = key.attributes();
    if (attributes.size() == 1) properties[name] = "true";
    for (const auto& [attribute, value] : attributes) {
      if (attribute != "name") properties[attribute == "value" ? name : (name + ".").append(attribute)] = value;
    }
  }
}

std::optional<Shape> collisionOverrideOf(const Element& mesh) {
  for (const Element& trimesh : mesh.children()) {
    if (trimesh.kind() != "trimesh" && trimesh.kind() != "polymesh") continue;
    const auto isForCollision = [](const Element& id) { return id.text() == "colldet"; };
    if (!trimesh.child("colldet") && std::ranges::none_of(trimesh.children("id"), isForCollision)) continue;
    if (auto shape = readTrimesh(trimesh)) return shape;
  }
  return std::nullopt;
}

/// What a factory or a mesh gives, or why that cannot be read.
struct Geometry {
  Shape shape;
  std::string fault;
  Properties keys;
};

/// What the children of a mesh take from it.
struct Parent {
  Transform toWorld;
  Properties keys;
  int depth = 0;
};

class WorldReader {
 public:
  explicit WorldReader(const Frame& frame) : toWorking_(Transform::of([&](Vec3 p) { return frame.toWorking(p); })) {
    scene_.frame = frame;
  }

  Scene read(std::vector<std::pair<File, FileFinder>> worlds) && {
    scene_.source = worlds.at(0).first.source;
    // Factories may be defined after their use.
    std::vector<Entry> roots;
    roots.reserve(worlds.size());
    for (auto& [file, find] : worlds) roots.push_back({catalogue_.addWorld(std::move(file), find), &find});
    for (const auto& [root, find] : roots) {
      for (const Element& sector : root.children("sector")) readSector({sector, find});
    }
    for (const Entry& root : roots) {
      for (const Element& start : root.element.children("start")) readStart(start);
    }
    return std::move(scene_);
  }

 private:
  void readSector(const Entry& entry) {
    const std::string name = entry.element.attribute("name");
    if (name.empty()) entry.element.fail("a sector has no name");
    const auto [number, isNew] = numbers_.try_emplace(name, scene_.sectors.size());
    if (isNew) scene_.sectors.push_back({.name = name});
    sector_ = &scene_.sectors[number->second];
    readChildren(entry, {toWorking_, {}, 0});
    for (const Element& child : entry.element.children()) {
      const std::string_view kind = child.kind();
      if (kind == "node") addMarker(child, Tag::kWaypoint);
      if (kind == "meshgen") addUnread({.name = child.attribute("name")}, "generated meshes are not read");
      if (kind != "trimesh" && kind != "polymesh") continue;
      Properties keys;
      addKeys(child, keys);
      place(readTrimesh(child).value_or(Shape{}), toWorking_ * child.child("move").move(),
            {.name = child.attribute("name"), .properties = keys}, child);
    }
  }

  void readStart(const Element& start) {
    const std::string name = start.child("sector") ? start.child("sector").text() : "room";
    if (!numbers_.contains(name)) {
      scene_.warnings.push_back(start.place() + ": a start is in the sector " + inQuotes(name) +
                                ", which is not there");
      ++scene_.strayStarts;
      return;
    }
    sector_ = &scene_.sectors[numbers_[name]];
    addMarker(start, Tag::kStart);
  }

  void addMarker(const Element& element, Tag tag) {
    Marker marker{element.has("name") ? element.attribute("name") : std::string(nameOf(tag)),
                  toWorking_(element.child("position").vector()),
                  {},
                  tag};
    requireInWorld(marker.position, element);
    addKeys(element, marker.properties);
    sector_->markers.push_back(std::move(marker));
  }

  void readChildren(const Entry& entry, const Parent& parent) {
    entry.element.requireShallow(parent.depth, "meshes");
    for (const Element& child : entry.element.children()) {
      const std::string_view kind = child.kind();
      if (kind == "meshobj" || kind == "meshref") readMesh({child, entry.find}, child.attribute("name"), parent);
      if (kind == "portal") place({{}, {readPortal(child)}}, parent.toWorld, {}, child);
      if (kind == "portals") readPortals(child, parent);
      if (kind != "meshlib") continue;
      if (const Entry* mesh = catalogue_.libraryMesh(child.attribute("name"))) {
        readMesh(*mesh, child.attribute("name"),
                 {parent.toWorld * child.child("move").move(), parent.keys, parent.depth + 1});
      } else {
        addUnread({.name = child.attribute("name")},
                  "no library has a mesh of that name" + catalogue_.missingLibraries());
      }
    }
  }

  void readPortals(const Element& group, const Parent& parent) {
    Shape shape;
    for (const Element& portal : group.children("portal")) {
      std::string& name = shape.portals.emplace_back(readPortal(portal)).name;
      if (name.empty()) name = group.attribute("name");
    }
    // A hard move changes the corners, and not the axes that a warp is given in.
    const Transform hard = group.child("hardmove").move();
    for (Portal& portal : shape.portals) {
      for (Vec3& corner : portal.corners) corner = hard(corner);
      if (hard.determinant() < 0) std::ranges::reverse(portal.corners);
    }
    place(std::move(shape), parent.toWorld * group.child("move").move(), {}, group);
  }

  void readMesh(const Entry& entry, const std::string& name, const Parent& parent) {
    const Element& mesh = entry.element;
    const bool isReference = mesh.kind() == "meshref";
    const std::string kind = catalogue_.kindOf(mesh);
    const auto params = catalogue_.paramsOf(entry);
    const std::string factoryName = (isReference ? mesh : params.value_or(Element{})).child("factory").text();
    const Entry* factory = catalogue_.factory(factoryName);

    Geometry geometry;
    if (!kind.empty() && hasNoTriangles(kind)) {
      // Whatever its factory, and whether or not that is there.
    } else if (factory != nullptr) {
      geometry = geometryOfFactory(*factory);
    } else if (!factoryName.empty()) {
      geometry.fault = "the factory " + inQuotes(factoryName) + " is not there" + catalogue_.missingLibraries();
    } else {
      geometry = geometryOf(entry);
    }
    if (factory != nullptr) geometry.shape.transform(mesh.child("hardmove").move());
    if (auto own = collisionOverrideOf(mesh)) {
      geometry = {{std::move(own->parts), std::move(geometry.shape.portals), own->unread}, {}, geometry.keys};
    }
    if (params && params->child("instances")) geometry.fault = "its instances are not read";
    const Element material = params.value_or(Element{}).child("material");
    if (material && factory != nullptr && geometry.shape.parts.size() == 1) {
      geometry.shape.parts[0].material = material.text();
    }

    Parent own{parent.toWorld * mesh.child("move").move(), parent.keys, parent.depth + 1};
    for (const auto& [key, value] : geometry.keys) own.keys[key] = value;
    addKeys(mesh, own.keys);
    place(std::move(geometry), own, name, mesh);
    if (isReference && factory != nullptr) placeChildFactories(*factory, own, name);
    readChildren(entry, own);
  }

  void placeChildFactories(const Entry& factory, const Parent& parent, const std::string& name) {
    for (const Element& child : factory.element.children("meshfact")) {
      const Transform move = child.child("move").move();
      if (std::abs(move.determinant()) < 1e-12) child.fail("a factory's matrix flattens it");
      const Parent own{parent.toWorld * Transform{Transform{move.rows, {}}.inverse().rows, move.shift}, parent.keys,
                       parent.depth + 1};
      place(geometryOfFactory({child, factory.find}), own, name, child);
      placeChildFactories({child, factory.find}, own, name);
    }
  }

  const Geometry& geometryOfFactory(const Entry& factory) {
    const auto [known, isNew] = geometries_.try_emplace(factory.element);
    if (!isNew) return known->second;
    Geometry& geometry = known->second;
    // With a collision mesh, the visible one does not have to be readable.
    auto own = collisionOverrideOf(factory.element);
    const bool overridden = own.has_value();
    geometry = own ? Geometry{.shape = std::move(*own)} : geometryOf(factory);
    addKeys(factory.element, geometry.keys);
    if (!overridden) addInstances(factory, geometry);
    return geometry;
  }

  /// A factory's <instances> hold a second factory, and the places of its copies.
  void addInstances(const Entry& factory, Geometry& geometry) {
    const Element list = factory.element.child("instances");
    if (!list) return;
    list.requireShallow(++nesting_, "instances");
    const Geometry& inner = geometryOfFactory({list.child("meshfact"), factory.find});
    --nesting_;
    if (!inner.fault.empty()) geometry.fault = inner.fault;
    if (!list.child("meshfact")) geometry.fault = "its instances have no <meshfact>";
    if (!inner.shape.unread.empty()) geometry.shape.unread = inner.shape.unread;
    const std::vector<Element> places = list.children("instance");
    for (const Part& part : inner.shape.parts) {
      instanced_ += part.triangles.size() * places.size();
      if (instanced_ > kMostTriangles) {
        list.fail("the level has more than " + std::to_string(kMostTriangles) + " triangles");
      }
      Part& copies = geometry.shape.parts.emplace_back(Part{part.material, {}, part.tessellated});
      for (const Element& place : places) {
        Shape copy{{part}, {}};
        copy.transform(place.move());
        append(copies.triangles, std::move(copy.parts[0].triangles));
      }
    }
  }

  /// From a factory's or a mesh's own params.
  Geometry geometryOf(const Entry& entry) {
    const std::string kind = catalogue_.kindOf(entry.element);
    if (hasNoTriangles(kind)) return {};
    if (kind != "genmesh" && kind != "thing" && kind != "protomesh" && kind != "sprite.3d") {
      return {.fault = "meshes of the kind " + inQuotes(kind) + " are not read"};
    }
    const auto params = catalogue_.paramsOf(entry);
    if (!params) return {.fault = "the file " + inQuotes(entry.element.child("paramsfile").text()) + " is not there"};
    Shape shape = [&] {
      if (kind == "thing") return readThing(*params);
      return kind == "sprite.3d" ? readSprite(*params) : readGenmesh(*params, *entry.find);
    }();
    shape.transform(entry.element.child("hardmove").move());
    return {.shape = std::move(shape)};
  }

  void place(Geometry geometry, const Parent& where, const std::string& name, const Element& origin) {
    if (!geometry.fault.empty()) addUnread({.name = name, .properties = where.keys}, geometry.fault);
    place(std::move(geometry.shape), where.toWorld, {.name = name, .properties = where.keys}, origin);
  }

  void place(Shape shape, const Transform& toWorld, const Object& object, const Element& origin) {
    if (++meshes_ > kMostMeshes) origin.fail("the level has more than " + std::to_string(kMostMeshes) + " meshes");
    if (!shape.unread.empty()) {
      addUnread(object, "a <" + shape.unread + "> in it is not read, though the rest is");
    }
    shape.transform(toWorld);
    for (const Part& part : shape.parts) {
      if (part.triangles.empty()) continue;
      triangles_ += part.triangles.size();
      if (triangles_ > kMostTriangles) {
        origin.fail("the level has more than " + std::to_string(kMostTriangles) + " triangles");
      }
      const auto number = static_cast<std::uint32_t>(sector_->objects.size());
      sector_->objects.push_back(object);
      sector_->objects.back().material = part.material;
      sector_->objects.back().tessellated = part.tessellated;
      for (const Triangle& triangle : part.triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) requireInWorld(corner, origin);
        sector_->triangles.push_back({triangle.a, triangle.b, triangle.c, number});
      }
    }
    for (Portal& portal : shape.portals) {
      for (const Vec3 corner : portal.corners) {
        requireInWorld(corner, origin);
        if (portal.warp) requireInWorld((*portal.warp)(corner), origin);
      }
      sector_->portals.push_back(std::move(portal));
    }
  }

  static void requireInWorld(Vec3 point, const Element& origin) {
    if (!isWithinWorld(point)) {
      origin.fail(
          "a point is more than 1000 km from the origin, or not finite; check the transforms and --units-per-metre");
    }
  }

  void addUnread(Object object, const std::string& cause) {
    if (object.name.empty()) object.name = "unnamed";  // so that it can be excluded
    object.unread = cause;
    sector_->objects.push_back(std::move(object));
  }

  Scene scene_;
  Transform toWorking_;
  Catalogue catalogue_;
  std::map<std::string, std::size_t> numbers_;  // of the sectors
  Sector* sector_ = nullptr;                    // that is being read
  std::map<Element, Geometry> geometries_;
  std::size_t meshes_ = 0;
  std::size_t triangles_ = 0;
  std::size_t instanced_ = 0;  // triangles in factories
  int nesting_ = 0;            // of instances
};

}  // namespace

Scene readWorlds(std::vector<std::pair<File, FileFinder>> worlds, const Frame& frame) {
  return WorldReader(frame).read(std::move(worlds));
}

}  // namespace navbake::crystal
