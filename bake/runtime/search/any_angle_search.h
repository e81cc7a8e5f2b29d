// After Polyanya: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", IJCAI 2017.
//
// Alone, that search lets every root look over all that it sees, which explodes when the estimate misleads, as it does
// between storeys. So each corner keeps the least cost that it was seen at, and a wedge is dropped if a corner of its
// side gets to all of it more cheaply. That filter is from Xin and Wang, "Improving Chen and Han's Algorithm on the
// Discrete Geodesic Problem", 2009. It needs the triangle inequality, which chords between corners at different heights
// break, so this search measures walks as seen from above.
#pragma once

#include "bake/runtime/search/route.h"
#include "bake/runtime/search/scratch.h"

namespace navbake::runtime {

/// Finds the shortest path at any angle. It is A* over wedges: all that can be walked to straight from a root through
/// one stretch of a side. A corner that comes into view becomes a root for what it hides, and so does the end of a
/// link. Doors are paid for where they are crossed. Costly ground is only guessed at, by the width of its polygons.
class AnyAngleSearch {
 public:
  /// The query must outlive the search.
  void begin(const Query& query);
  /// Takes one from `budget` for each wedge or root that it expands. Returns whether it is done.
  bool advance(std::size_t& budget);
  /// Returns false if there is no route.
  bool take(Route& route);

 private:
  enum class Kind : std::uint8_t {
    kWedge,      // `at` is the side by which it enters its polygon
    kCorner,     // `at` is the side that begins there, and `right` the direction that it was reached in
    kGatepost,   // a corner that a side with a toll ends at, so each polygon round it has its own cost
    kLinkStart,  // `at` is the node
    kLanding,    // likewise
    kGoal,
    kTrail,  // only a record of a hop
  };
  struct State {
    Vec3 root;
    double cost = 0;  // to the root, and the tolls since
    Vec2 right;       // the bounds of the wedge, as directions; zero for none
    Vec2 left;
    std::uint32_t at = 0;
    std::uint32_t before = kNone;
    Hop by;
    Kind kind = Kind::kTrail;
    float first = 0;  // the stretch of a wedge's side that it covers, as fractions
    float last = 1;
  };
  struct Best {
    double cost = kInfinity;
  };
  enum class Surroundings : std::uint8_t { kUnknown, kFree, kTolled };

  [[nodiscard]] double tollOf(SideId side) const;
  bool isGatepost(SideId corner);
  /// Whether one end of a side leads more cheaply than the root to all of it between two fractions.
  bool isOutdone(Vec3 root, double cost, SideId side, double first, double last);
  std::size_t labelOfCorner(SideId corner);
  [[nodiscard]] std::size_t labelOf(const State& state) const;
  std::uint32_t record(const State& state);
  void offer(const State& state);
  void look(std::uint32_t index, PolygonId polygon, SideId entry, Vec2 right, Vec2 left);
  void passThrough(const State& from, std::uint32_t index, SideId side, Vec2 right, Vec2 left);
  void turnCorner(std::uint32_t index, bool leftward);
  void leaveGatepost(std::uint32_t index);
  void followLinks(std::uint32_t index);
  void expand(std::uint32_t index);

  const Query* query_ = nullptr;
  const Mesh* mesh_ = nullptr;
  std::vector<State> states_;
  Labels<Best> best_;  // for the goal, and each vertex or gatepost, link start and landing
  Labels<Surroundings> surroundings_;
  Labels<std::uint32_t> lastWedges_;  // through each side
  OpenList open_;
  std::uint32_t goal_ = kNone;
  bool guessing_ = false;  // it has met costly ground
};

}  // namespace navbake::runtime
