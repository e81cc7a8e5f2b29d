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
/// link. Doors are paid for where they are crossed. A path also bends where the cost of the ground changes, as light
/// does, so wedges end at such a side, and points along it become roots.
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
    kGatepost,   // a corner where there is a toll or a change of rate, so each polygon round it has its own cost
    kFord,       // a point of the side `by`, where the rate changes; `at` is its place in `fords_`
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

  [[nodiscard]] double tollOf(SideId side) const { return query_->filter.tollOf(side).cost; }
  [[nodiscard]] bool changesRate(SideId side) const;
  bool isGatepost(SideId corner);
  /// Whether one end of a side leads more cheaply than the root to all of it between two fractions.
  bool isOutdone(Vec3 root, double cost, SideId side, double first, double last);
  /// Whether a wedge that went through the same side earlier makes this one needless.
  [[nodiscard]] bool isCovered(const State& wedge, const State& earlier) const;
  [[nodiscard]] double partsOf(SideId side) const;
  /// Whether it is cheaper to cross at the next ford, and walk here beyond the side.
  [[nodiscard]] bool isFordOutdone(const State& ford) const;
  std::size_t labelOfCorner(SideId corner);
  /// The least cost at which the state's root has been reached.
  double& bestOf(const State& state);
  std::uint32_t record(const State& state);
  void offer(const State& state);
  void look(std::uint32_t index, PolygonId polygon, SideId entry, Vec2 right, Vec2 left);
  void passThrough(const State& from, std::uint32_t index, SideId side, Vec2 right, Vec2 left);
  void offerFords(const State& from, std::uint32_t index, SideId side, double first, double last);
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
  Labels<std::uint32_t> firstFords_;  // of each side, or zero until it has any
  std::vector<Best> fords_;
  OpenList open_;
  std::uint32_t goal_ = kNone;
};

}  // namespace navbake::runtime
