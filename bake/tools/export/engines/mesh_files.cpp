#include "bake/tools/export/engines/mesh_files.h"

#include <sstream>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "formats/gltf/write_glb.h"

namespace navbake {
namespace {

std::string coordinatesOf(Vec3 point, const Frame& frame, const std::string& separator) {
  point = frame.toFile(point);
  return joined(std::array{formatNumber(point.x, 5), formatNumber(point.y, 5), formatNumber(point.z, 5)}, separator);
}

std::map<EdgeType, std::vector<MeshLink>> linksByType(const ConformingMesh& mesh) {
  std::map<EdgeType, std::vector<MeshLink>> links;
  for (const MeshLink& link : mesh.links) links[link.type].push_back(link);
  return links;
}

/// Godot reads the escapes of JSON.
std::string asGodotString(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string meshAsObj(const ConformingMesh& mesh, const Frame& level) {
  std::ostringstream out;
  out << "# A navmesh made by navbake\no navmesh\n";
  for (const Vec3 vertex : mesh.vertices) out << "v " << coordinatesOf(vertex, level, " ") << "\n";
  for (const auto& [a, b, c] : mesh.triangles) out << "f " << a + 1 << " " << b + 1 << " " << c + 1 << "\n";
  std::size_t count = mesh.vertices.size();
  for (const auto& [type, links] : linksByType(mesh)) {
    out << "o " << nameOf(type) << "\n";
    for (const MeshLink& link : links) {
      count += 2;
      out << "v " << coordinatesOf(link.from, level, " ") << "\nv " << coordinatesOf(link.to, level, " ") << "\nl "
          << count - 1 << " " << count << "\n";
    }
  }
  return std::move(out).str();
}

std::string meshAsGlb(const ConformingMesh& mesh) {
  GlbFile file;
  Json roots = Json::array();
  const auto addNode = [&](std::string_view name, const Json& primitive) -> Json& {
    roots.push_back(roots.size());
    file.json["meshes"].push_back({{"name", name}, {"primitives", Json::array({primitive})}});
    return file.json["nodes"].emplace_back(Json{{"name", name}, {"mesh", roots.back()}});
  };
  std::vector<std::uint32_t> indices;
  for (const auto& triangle : mesh.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
  const std::size_t positions = file.addPoints(mesh.vertices);
  addNode("navmesh", {{"attributes", {{"POSITION", positions}}},
                      {"indices", file.addIndices(indices)},
                      {"mode", GlbFile::kTriangles}});
  for (const auto& [type, links] : linksByType(mesh)) {
    std::vector<Vec3> ends;
    Json details = Json::array();
    for (const MeshLink& link : links) {
      ends.insert(ends.end(), {link.from, link.to});
      details.push_back({{"cost", rounded(link.cost)}, {"object", link.object}});
    }
    addNode(nameOf(type), {{"attributes", {{"POSITION", file.addPoints(ends)}}},
                           {"mode", GlbFile::kLines}})["extras"] = {{"links", details}};
  }
  return std::move(file).finish(roots);
}

std::string meshAsGodotScene(const ConformingMesh& mesh, const AgentProfile& agent) {
  const auto inGodot = [](Vec3 point) { return coordinatesOf(point, {UpAxis::kY, 1}, ", "); };
  const auto vertices = listOf(mesh.vertices, inGodot);
  std::ostringstream out;
  out << "[gd_scene load_steps=2 format=3]\n\n; A navmesh made by navbake\n\n"
      << "[sub_resource type=\"NavigationMesh\" id=\"NavigationMesh_1\"]\nvertices = PackedVector3Array("
      << joined(vertices) << ")\npolygons = [";
  // Godot's faces are clockwise.
  for (const char* separator = ""; const auto& [a, b, c] : mesh.triangles) {
    out << std::exchange(separator, ", ") << "PackedInt32Array(" << a << ", " << c << ", " << b << ")";
  }
  // Godot takes vertices in one cell for the same, and its usual cell of 25 cm would merge many.
  out << "]\ncell_size = 0.01\ncell_height = 0.01\nagent_height = " << formatNumber(agent.height)
      << "\nagent_radius = " << formatNumber(agent.radius) << "\nagent_max_climb = " << formatNumber(agent.step)
      << "\nagent_max_slope = " << formatNumber(agent.slope)
      << "\n\n[node name=\"Navigation\" type=\"NavigationRegion3D\"]\nnavigation_mesh = "
         "SubResource(\"NavigationMesh_1\")\n";
  for (std::size_t number = 0; const MeshLink& link : mesh.links) {
    out << "\n[node name=\"" << nameOf(link.type) << "_" << ++number
        << "\" type=\"NavigationLink3D\" parent=\".\"]\nbidirectional = false\n"
        << "start_position = Vector3(" << inGodot(link.from) << ")\nend_position = Vector3(" << inGodot(link.to)
        << ")\nenter_cost = " << formatNumber(std::max(0.0, link.cost - distance(link.from, link.to)))
        << "\nmetadata/type = \"" << nameOf(link.type) << "\"\n";
    if (!link.object.empty()) out << "metadata/object = " << asGodotString(link.object) << "\n";
  }
  return std::move(out).str();
}

}  // namespace navbake
