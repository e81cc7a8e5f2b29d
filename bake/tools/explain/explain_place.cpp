#include "bake/tools/explain/explain.h"

#include <numbers>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/model/border_index.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/prepared_sector.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/body.h"
#include "bake/tools/explain/explain_tactics.h"
#include "bake/tools/explain/trials.h"
#include "bake/tools/verify/named_places.h"
#include "bake/tools/verify/solids.h"

namespace navbake {
namespace {

std::string lengthText(double metres) { return formatNumber(metres, 2) + " m"; }
std::string flagDownTo(const char* flag, double value) {
  return flag + (" " + formatNumber(std::floor(value * 100 + 1e-6) / 100, 2));
}

/// What keeps the agent from standing on one point of the ground, asked of the triangles first and then of the surface.
class PlaceCheck {
 public:
  PlaceCheck(const AgentProfile& agent, const SolidSector& solid) : agent_(agent), solid_(solid) {}

  [[nodiscard]] std::optional<Reason> inSolid(Vec3 point) const {
    const Vec3 probe = raised(point, sinkAllowance(agent_));
    const auto lid = solid_.cast(probe, {0, 0, 1});
    if (!lid || !solid_.collision.insideSolid(probe)) return std::nullopt;
    return Reason{"solid", "It is inside " + describe(*lid->object) + ".", probe, labelOf(*lid->object),
                  flagFor("--exclude", *lid->object)};
  }

  [[nodiscard]] std::optional<Reason> onFace(const Contact& ground) const {
    const std::string object = describe(*ground.object);
    if (ground.normal.z < 0) {
      return Reason{"flipped", "The face of " + object + " under it points down, and bears no weight.", ground.point,
                    labelOf(*ground.object), flagFor("--two-sided", *ground.object)};
    }
    const double slope = std::acos(std::min(ground.normal.z, 1.0)) * 180 / std::numbers::pi;
    if (slope <= agent_.slope) return std::nullopt;
    return Reason{"steep",
                  "It is too steep: " + object + " slopes at " + formatNumber(slope, 1) +
                      " degrees, and the agent walks on " + formatNumber(agent_.slope, 1) + ".",
                  ground.point, labelOf(*ground.object), "--slope " + formatNumber(std::ceil(slope + 0.01), 0)};
  }

  [[nodiscard]] std::optional<Reason> overhead(Vec3 ground) const {
    const double needed = agent_.crouches ? agent_.crouchedHeight() : agent_.height;
    const auto ceiling = solid_.cast(raised(ground, 0.001), {0, 0, 1}, needed - 0.002);
    if (!ceiling) return std::nullopt;
    const double room = ceiling->distance + 0.001;
    return Reason{"headroom",
                  "There is " + lengthText(room) + " of headroom under " + describe(*ceiling->object) +
                      ", and the agent needs " + lengthText(needed) + ".",
                  ground, labelOf(*ceiling->object),
                  room < agent_.step + 0.02 ? "" : flagDownTo(agent_.crouches ? "--crouch-height" : "--height", room)};
  }

  [[nodiscard]] std::optional<Reason> inZone(const PreparedSector& area, Vec3 ground) const {
    const Zone zone = area.zones.effectsAt(ground);
    if (zone.water == Water::kDeep) {
      const std::string text =
          "The water is deeper than the " + lengthText(agent_.deepestWade()) + " that the agent wades.";
      return Reason{"water", text, ground, {}, "a greater --wade-depth"};
    }
    if (zone.water == Water::kShallow && !agent_.wades) {
      return Reason{"water", "It is under water.", ground, {}, "--wade"};
    }
    for (const std::uint32_t door : zone.doors) {
      const Door& shut = area.zones.doors()[door];
      if (shut.passable) continue;
      return Reason{"door", inQuotes(shut.prop.name()).append(" is in the way, and the agent does not pass it."),
                    ground, shut.prop.name()};
    }
    if (!zone.excluded) return std::nullopt;
    for (const Trigger& trigger : area.zones.triggers()) {
      if (!trigger.holds(ground)) continue;
      return Reason{"trigger",
                    "The body would touch the trigger " + inQuotes(trigger.prop.name()) + ", which moves it.", ground,
                    trigger.prop.name()};
    }
    return Reason{"excluded", "It is excluded, by an [[area]] or a volume tagged exclude.", ground};
  }

  [[nodiscard]] Reason nearBorder(const PreparedSector& area, Vec3 ground) const {
    std::optional<Pinch> nearest;
    BorderKind kind = BorderKind::kWall;
    for (const Border& border : area.surface.boundary()) {
      const Pinch pinch = pinchBetween(ground, ground, border);
      if (std::abs(pinch.onBorder.z - ground.z) > agent_.step + pinch.clearance + 0.05 ||
          pinch.clearance >= (nearest ? nearest->clearance : 1.25 * agent_.radius)) {
        continue;
      }
      nearest = pinch;
      kind = border.kind;
    }
    const Object* touched = solid_.touchedBy(Body::of(agent_).at(ground));
    if (!nearest) {
      if (touched == nullptr) return {"cramped", "The ground there is too broken or too small to stand on.", ground};
      return {"cramped", "The body would touch " + describe(*touched) + ".", ground, labelOf(*touched),
              "a smaller --radius"};
    }
    const std::string thing = kind == BorderKind::kLedge ? "a ledge" : "a wall";
    const bool named = kind == BorderKind::kWall && touched != nullptr;
    // The outline is simplified inward by up to a fifth of the radius.
    return {std::string(nameOf(kind)),
            "It is " + lengthText(nearest->clearance) + " from " + (named ? describe(*touched) : thing) +
                ", and the agent's centre keeps " + lengthText(agent_.radius) + " away, or a little more at a corner.",
            nearest->onBorder, named ? labelOf(*touched) : "",
            nearest->clearance < 0.013 ? "" : flagDownTo("--radius", nearest->clearance / 1.2)};
  }

  /// Nothing if the agent can stand there.
  [[nodiscard]] std::optional<Reason> reasonAt(Vec3 point, const std::optional<Contact>& ground,
                                               const PreparedSector& area) const {
    if (auto reason = inSolid(point)) return reason;
    if (!ground) return Reason{"no-ground", "There is no ground under it.", point};
    const auto spot = area.surface.locate(ground->point);
    if (spot && std::abs(spot->position.z - ground->point.z) <= agent_.step) return std::nullopt;
    if (auto reason = onFace(*ground)) return reason;
    if (auto reason = overhead(ground->point)) return reason;
    if (auto reason = inSolid(ground->point)) return reason;
    if (auto reason = inZone(area, ground->point)) return reason;
    return nearBorder(area, ground->point);
  }

 private:
  const AgentProfile& agent_;
  const SolidSector& solid_;
};

/// The sector with the highest ground of its own under a point, and that ground.
std::pair<std::size_t, std::optional<Contact>> groundUnder(Vec3 point, const Solids& solids,
                                                           const AgentProfile& agent) {
  std::pair<std::size_t, std::optional<Contact>> best;
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const auto hit = solids[i].cast(raised(point, sinkAllowance(agent)), {0, 0, -1});
    if (hit && !hit->object->borrowed && (!best.second || hit->point.z > best.second->point.z)) best = {i, hit};
  }
  return best;
}

void tellOfNode(const NavGraph& graph, NodeId node, std::span<const Graph> sectors, Vec3 feet, Explanation& result) {
  const Location place = graph.locationOf(node).value_or(Location{});
  const Graph& section = *std::ranges::find(sectors, place.sector, &Graph::sector);
  const NodeId id = node - graph.nodeIn(place.sector, 0).value_or(0);
  std::map<EdgeType, std::size_t> counts;
  for (const Edge& edge : section.nodes[id].edges) ++counts[edge.type];
  std::vector<std::string> types;
  types.reserve(counts.size());
  for (const auto& [type, count] : counts) types.push_back(std::to_string(count).append(" ").append(nameOf(type)));
  result.reasons.push_back({"node",
                            "The closest node is " + std::to_string(id) + " of " + inQuotes(place.sector) + ", at " +
                                formatPoint(place.position, 2) +
                                ". Its edges: " + (types.empty() ? "none" : joined(types)) + ".",
                            place.position});
  append(result.reasons, tacticsAt(section, id, feet));
}

/// Says why the nearest start does not lead there.
void tellOfStarts(const Inquiry& inquiry, Vec3 feet, Explanation& result) {
  const std::vector<NamedPlace> starts = startsOf(inquiry.scene, inquiry.settings);
  if (starts.empty()) return;
  const NamedPlace nearest =
      std::ranges::min(starts, {}, [&](const NamedPlace& start) { return distance(start.points[0].point, feet); });
  const std::string change = "--start=" + formatPoint(feet, 2);
  result.reasons.push_back(
      {"pruned", "The agent can stand there, but it is cut off from the starts.", feet, {}, change});
  append(result.reasons, explainRoute(inquiry, nearest.points[0].point, feet).reasons);
}

}  // namespace

Standing standingAt(const Inquiry& inquiry, Vec3 point) {
  const Frame& frame = inquiry.scene.frame;
  const AgentProfile& agent = inquiry.settings.agent;
  point = frame.toWorking(point);
  const Scene part = cropped(inquiry.scene, boxAround(point, point).grown(4 * agent.height));
  const Solids solids(part, agent);
  auto [sector, ground] = groundUnder(point, solids, agent);
  const SolidSector& solid = solids[sector];
  Reporter silent;
  const PreparedSector area =
      prepareSector(solid.sector, solid.collision, {}, frame, agent, inquiry.settings.areas, silent);
  // Over a gap that the feet span, the ground is that of its sides.
  const Vec3 feet = dropToGround(point, area.surface, solid.collision).value_or(raised(point, -kWorldLimit));
  const Piece* piece = area.surface.ground().pieceAt(feet, agent.step);
  if (piece != nullptr && (!ground || feet.z > ground->point.z + agent.step)) {
    ground = {.point = feet, .normal = {0, 0, 1}, .object = &solid.sector.objects[piece->object]};
  }
  Standing standing{.sector = sector, .reason = PlaceCheck(agent, solid).reasonAt(point, ground, area)};
  if (standing.reason) standing.reason->at = frame.toFile(standing.reason->at.value_or(Vec3{}));
  if (ground) std::tie(standing.ground, standing.object) = std::pair(ground->point, describe(*ground->object));
  return standing;
}

Explanation explainPlace(const Inquiry& inquiry, Vec3 point) {
  const Frame& frame = inquiry.scene.frame;
  const AgentProfile& agent = inquiry.settings.agent;
  const auto [ground, sector, object, reason] = standingAt(inquiry, point);
  Explanation result{false, "There is no node at " + formatPoint(point) + "."};
  if (reason) return {false, result.summary, {*reason}};
  const Vec3 feet = frame.toFile(ground.value_or(Vec3{}));
  Reporter silent;
  const std::vector<Graph> sectors = bakeScene(inquiry.scene, inquiry.settings, inquiry.registry, silent).graphs;
  const Result<NavGraph> graph = NavGraph::of(sectors);
  const auto place =
      graph ? graph->locate({feet, inquiry.scene.sectors.size() > 1 ? inquiry.scene.sectors[sector].name : ""})
            : std::nullopt;
  const Vec3 off = place ? frame.toWorking(place->position - feet) : Vec3{};
  const auto node = place && length(plan(off)) < 0.01 && std::abs(off.z) <= agent.step + 0.01
                        ? graph->closestNode(*place)
                        : std::nullopt;
  if (node) {
    result = {true, "The graph covers " + formatPoint(point) + ", on " + object + "."};
    tellOfNode(*graph, *node, sectors, feet, result);
  } else if (inquiry.settings.methods[0] == "waypoints") {
    result.reasons.push_back(
        {"method", "The agent can stand there, but no waypoint that is kept leads there.", feet, {}, "a waypoint"});
  } else {
    tellOfStarts(inquiry, feet, result);
  }
  return result;
}

}  // namespace navbake
