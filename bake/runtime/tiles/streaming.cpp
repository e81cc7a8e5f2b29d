// Puts tiles into a store and takes them out. The work follows the size of the tile, and not that of the world.
#include "bake/runtime/ground/locate.h"
#include "bake/runtime/ground/mesh_edits.h"

namespace navbake::runtime {
namespace {

bool isUnclaimed(const Store& store, const Tile& tile) {
  for (std::size_t i = 0; i < tile.nodes.size(); ++i) {
    if (store.nodes.has(tile.nodeIds[i])) return false;
    for (EdgeId edge = tile.nodes[i].firstEdge; edge < tile.nodes[i].endEdge; ++edge) {
      if (store.edges.has(edge)) return false;
    }
  }
  return true;
}

void moveInMesh(Store& store, Tile& tile) {
  Mesh& mesh = store.mesh;
  const Mesh own = std::exchange(tile.mesh, {});
  tile.firstPolygon = tile.endPolygon = takePolygons(mesh, static_cast<std::uint32_t>(own.polygons.size()));
  tile.firstSide = tile.endSide = takeSides(mesh, static_cast<std::uint32_t>(own.sides.size()));
  std::ranges::copy(own.corners, mesh.corners.begin() + static_cast<std::ptrdiff_t>(tile.firstSide));
  for (MeshSide side : own.sides) {
    side.next += tile.firstSide;
    side.vertex += tile.firstSide;
    side.polygon += tile.firstPolygon;
    if (side.twin != kNone) {
      side.beyond = tile.firstPolygon + own.sides[side.twin].polygon;
      side.twin += tile.firstSide;
    }
    mesh.sides[tile.endSide++] = side;
  }
  std::vector<Box3> boxes;
  boxes.reserve(own.polygons.size());
  tile.areaUpTo.reserve(own.polygons.size());
  for (MeshFace face : own.polygons) {
    face.firstSide += tile.firstSide;
    face.endSide += tile.firstSide;
    face.origin = tile.endPolygon++;
    mesh.polygons[face.origin] = face;
    boxes.push_back(boxAround(mesh.ring(face.origin)));
    tile.areaUpTo.push_back((tile.areaUpTo.empty() ? 0 : tile.areaUpTo.back()) +
                            std::abs(signedArea(mesh.ring(face.origin))));
  }
  tile.polygonTree = BoxTree(boxes);
}

void closeSeams(Store& store, const Tile& tile) {
  Mesh& mesh = store.mesh;
  for (const Seam& seam : tile.seams) {
    const Tile& other = store.tiles[seam.tile];
    if (seam.twin >= other.endSide - other.firstSide) continue;
    const SideId side = tile.firstSide + seam.side;
    const SideId twin = other.firstSide + seam.twin;
    if (mesh.sides[side].twin != kNone || mesh.sides[twin].twin != kNone) continue;
    linkSides(mesh, side, twin, seam.there, seam.back);
    weldCorner(mesh, side);
    weldCorner(mesh, twin);
  }
}

void moveInGraph(Store& store, Tile& tile, std::uint32_t number) {
  auto edge = tile.edges.begin();
  for (std::size_t i = 0; i < tile.nodes.size(); ++i) {
    StoredNode& node = tile.nodes[i];
    const NodeId id = tile.nodeIds[i];
    node.tile = number;
    node.hasAddedEdges = store.addedFrom.contains(id);
    node.startsLink = node.startsLink || node.hasAddedEdges;
    store.nodes.set(id, node);
    if (node.polygon != kNone) store.nodesOn.add(node.polygon += tile.firstPolygon, id);
    for (EdgeId at = node.firstEdge; at < node.endEdge; ++at, ++edge) {
      edge->from = id;
      edge->price = static_cast<float>(edge->cost);
      edge->costsItsGround = edge->extraCost == 0;
      store.edges.set(at, *edge);
      // Its end may not be loaded, but only a teleport or a warp goes further than its length.
      double reach = edge->type == EdgeType::kTeleport || edge->warps ? 1e30 : edge->length + store.agent.step;
      for (auto bend = edge->firstBend; bend < edge->endBend; ++bend) {
        reach = std::max(reach, length(tile.bends[bend].value()));
      }
      reach = std::min<double>(std::ceil(reach), StoredNode::kAnyReach);
      node.reach = std::max(node.reach, static_cast<std::uint16_t>(reach));
    }
  }
  for (NodeId id = store.firstNodes.back(); id < store.nodes.size(); ++id) {
    StoredNode& node = store.nodes.edit(id);
    if (node.polygon != kNone) continue;
    node.polygon = polygonUnderNode(store, node.position, node.sector);
    if (node.polygon != kNone) store.nodesOn.add(node.polygon, id);
  }
}

void applyChanges(Store& store, const Tile& tile) {
  countChangesOver(store);
  if (store.settings.empty() && store.closedObjects.empty() && store.costAreas.empty()) return;
  for (const NodeId node : tile.nodeIds) store.forEachEdge(node, [&](EdgeId edge) { reprice(store, edge); });
  store.forEachEdgeNear(tile.bounds, [&](EdgeId edge) { reprice(store, edge); });
}

}  // namespace

bool installTile(Store& store, std::uint32_t number, Tile tile) {
  if (!isUnclaimed(store, tile)) return false;
  Tile& own = store.tiles[number] = std::move(tile);
  own.loaded = true;
  own.bounds = store.entries[number].bounds;
  own.borderTree =
      RunTree(own.borders, [](const StoredBorder& border) { return boxAround(border.from, border.whole().to); });
  moveInMesh(store, own);
  closeSeams(store, own);
  moveInGraph(store, own, number);
  applyChanges(store, own);
  for (const auto& layout : store.layouts()) {
    layout->addTile(own);
    // A wide actor keeps from this tile's walls on the ground beside it too.
    if (layout->radius > 2 * store.agent.radius) {
      layout->markChanged(own.bounds.grown(layout->radius), store.entries[number].sector);
    }
  }
  store.cutUnlessDeferred();
  store.forgetClusters();
  store.note({own.bounds, Change::Kind::kEases});
  return true;
}

void dropTile(Store& store, std::uint32_t number) {
  Tile& tile = store.tiles[number];
  for (const auto& layout : store.layouts()) layout->removeTile(tile);
  std::vector<PolygonId> bared;
  for (PolygonId id = tile.firstPolygon; id < tile.endPolygon; ++id) {
    for (const NodeId node : store.nodesOn[id]) store.nodes.edit(node).polygon = kNone;
    store.nodesOn.clear(id);
    removePolygon(store.mesh, id, bared);
  }
  for (const PolygonId polygon : bared) weld(store.mesh, polygon);
  for (std::size_t i = 0; i < tile.nodes.size(); ++i) {
    store.nodes.unset(tile.nodeIds[i]);
    for (EdgeId edge = tile.nodes[i].firstEdge; edge < tile.nodes[i].endEdge; ++edge) store.edges.unset(edge);
  }
  store.note({tile.bounds, Change::Kind::kDrops});
  tile = {};
  countChangesOver(store);
  store.forgetClusters();
}

}  // namespace navbake::runtime
