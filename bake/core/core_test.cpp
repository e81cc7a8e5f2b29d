#include <gtest/gtest.h>
#include <atomic>
#include <thread>

#include <numbers>
#include <set>

#include "bake/core/box_tree.h"
#include "bake/core/parallel.h"
#include "bake/core/records.h"
#include "bake/core/spilling_vector.h"
#include "bake/core/text.h"
#include "bake/model/frame.h"
#include "bake/testing/level.h"

namespace navbake::testing {
namespace {

TEST(Text, NumbersAreShortAndNeverMinusZero) {
  EXPECT_EQ(formatNumber(1.5, 4), "1.5");
  EXPECT_EQ(formatNumber(-0.00004, 4), "0");
  EXPECT_EQ(formatNumber(-20000.00507, 4), "-20000.0051");
  EXPECT_EQ(formatNumber(0.99996, 4), "1");
  EXPECT_EQ(formatNumber(120, 0), "120");
}

TEST(Text, ANumberReadsBackToWithinHalfOfItsLastPlace) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const int decimals = i % 10;
    const double value = random.within(std::pow(10, i % 9 - 4)).x;
    const std::string text = formatNumber(value, decimals);
    ASSERT_NEAR(parseNumber(text).value_or(kInfinity), value, 0.5001 * std::pow(10, -decimals)) << text;
    ASSERT_FALSE(text.find('.') != std::string::npos && text.ends_with('0')) << text;
  }
}

TEST(Records, GiveBackEveryBit) {
  using Values = std::tuple<double, std::optional<double>, std::vector<Vec3>, std::string>;
  const auto tied = [](auto& values) { return std::apply([](auto&... each) { return std::tie(each...); }, values); };
  Random random(4);
  std::vector<Values> all{{}, {0.865, 0.865, {{}, {4, 4, -0.001}}, ""}, {kInfinity, 0.0, {}, std::string(300, 'x')}};
  for (std::size_t i = 0; i < 500; ++i) {
    const Vec3 point = random.within(100);
    all.emplace_back(std::round(point.x * 1000) / 1000, std::round(point.y * 64) / 64, std::vector(i % 20, point), "a");
  }
  Records records;
  std::vector<RecordId> ids;
  ids.reserve(all.size());
  {
    RecordWriter writer(records);
    for (const Values& values : all) ids.push_back(writer.add(tied(values)));
  }
  Values read;
  for (std::size_t i = 0; i < all.size(); ++i) {
    records.read(ids[i], tied(read));
    ASSERT_TRUE(read == all[i]) << i;
  }
}

TEST(Records, KeepEqualNeighboursOnce) {
  RecordBlock block;
  const double length = std::numbers::sqrt2;
  for (int i = 0; i < 1000; ++i) block.add(std::tie(length, length));
  EXPECT_LE(block.take().size(), 12);
}

TEST(Triangles, ShareTheirCornersAndKeepThemExactly) {
  const std::vector<Triangle> given{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0.5}, 7},
                                    {{0, 0, 0}, {1, 1, 0.5}, {0, 1, 0}, 8},
                                    {{0, 0, 0}, {0, 1, 0}, {500000.001, 0.1, 1e-300}, 9}};
  Triangles triangles;
  for (const Triangle& added : given) {
    triangles.push_back(added);
    for (const auto& [a, b, c, object, number] : triangles) {
      EXPECT_TRUE(a == given[number].a && b == given[number].b && c == given[number].c) << number;
      EXPECT_EQ(object, given[number].object);
    }
  }
  EXPECT_EQ(triangles.vertices.size(), 5);
}

TEST(Text, OnlyWholeFiniteDecimalsParse) {
  EXPECT_EQ(parseNumber("010"), 10);
  EXPECT_EQ(parseNumber(" +.5 "), 0.5);
  for (const char* bad : {"", "nan", "inf", "12abc", "0x10", "1e999", "+-1"}) EXPECT_FALSE(parseNumber(bad)) << bad;
  EXPECT_EQ(parsePoint("1, -2,3e1"), (Vec3{1, -2, 30}));
  for (const char* bad : {"1,2", "1,2,3,4", "1,,3"}) EXPECT_FALSE(parsePoint(bad)) << bad;
}

TEST(Text, SuggestsOnlyCloseWords) {
  const std::vector<std::string> known{"agent.radius", "agent.height", "threads"};
  EXPECT_EQ(closestWord("agent.raduis", known), "agent.radius");
  EXPECT_EQ(closestWord("height", known), "agent.height");
  EXPECT_FALSE(closestWord("colour", known));
}

TEST(Frame, EveryAxisTurnsUpWithoutMirroringAndComesBack) {
  const std::vector<std::pair<const char*, Vec3>> axes{{"x", {1, 0, 0}},   {"y", {0, 1, 0}},   {"z", {0, 0, 1}},
                                                       {"-x", {-1, 0, 0}}, {"-y", {0, -1, 0}}, {"-Z", {0, 0, -1}}};
  for (const auto& [name, up] : axes) {
    const Frame frame{parseUpAxis(name).value_or(UpAxis::kY), 4};
    EXPECT_EQ(frame.toWorking(up), (Vec3{0, 0, 0.25}));
    EXPECT_GT(dot(cross(frame.toFile({1, 0, 0}), frame.toFile({0, 1, 0})), up), 0);
    EXPECT_EQ(frame.toFile(frame.toWorking({1, 2, 3})), (Vec3{1, 2, 3}));
  }
}

TEST(BoxTree, FindsWhatAPlainSearchFinds) {
  Random random(1);
  for (const int count : {0, 1, 4, 5, 17, 1000}) {
    const auto randomBox = [&] {
      const Vec3 corner = random.within(10);
      return boxAround(corner, corner + random.within(6));
    };
    std::vector<Box3> boxes(static_cast<std::size_t>(count));
    std::ranges::generate(boxes, randomBox);
    const BoxTree tree(boxes);
    for (int query = 0; query < 50; ++query) {
      const Box3 box = randomBox();
      std::multiset<std::uint32_t> found;
      std::multiset<std::uint32_t> expected;
      tree.forEach(box, [&](std::uint32_t i) { found.insert(i); });
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i].touches(box)) expected.insert(i);
      }
      EXPECT_EQ(found, expected);
    }
  }
}

TEST(BoxTree, FindsLongSlantingShapesOnceAndOnlyNearThem) {
  Random random(2);
  std::vector<std::array<Vec3, 3>> slivers(300);
  for (auto& [a, b, c] : slivers) {
    a = random.within(400);
    b = random.within(400);
    c = mix(a, b, random.between(0, 1)) + random.within(3);
  }
  const auto boxOf = [](const std::array<Vec3, 3>& corners) { return boxAround(corners); };
  const BoxTree plain = BoxTree::of(slivers, boxOf);
  const BoxTree tree = BoxTree::of(slivers, boxOf, nullptr, chainsOf(slivers, std::identity()));
  std::size_t byBoxes = 0;
  std::size_t byChains = 0;
  for (std::uint32_t i = 0; i < slivers.size(); ++i) {
    const auto& [a, b, c] = slivers[i];
    for (const Vec3 point : {a, b, c, mix(a, mix(b, c, random.between(0, 1)), random.between(0, 1))}) {
      for (const double reach : {0, 5, 50}) {
        EXPECT_EQ(std::ranges::count(tree.touching(Box3{point, point}.grown(reach)), i), 1) << i << " " << reach;
      }
      byBoxes += plain.touching(column({plan(point), plan(point)})).size();
      byChains += tree.touching(column({plan(point), plan(point)})).size();
    }
  }
  EXPECT_LT(byChains, byBoxes / 4);
}

TEST(BoxTree, HoldsBoxesThatRepeatOrNestOrHaveNoEnd) {
  std::vector<Box3> boxes(3000, Box3{{1, 1, 1}, {2, 2, 2}});
  // Each split by area takes only the largest few of these, so the tree would be as deep as they are many.
  for (int i = 0; i < 3000; ++i) boxes.push_back({{}, Vec3{2, 2, 2} * std::pow(1.01, i)});
  boxes.push_back(column({{0, 0}, {3, 3}}));
  boxes.push_back({{-kInfinity, -kInfinity, -kInfinity}, {kInfinity, kInfinity, kInfinity}});
  const std::size_t sound = boxes.size();
  boxes.emplace_back();
  boxes.push_back({{std::nan(""), 0, 0}, {3, 3, 3}});
  const BoxTree tree(boxes);
  EXPECT_EQ(tree.touching({{1.5, 1.5, 1.5}, {1.5, 1.5, 1.5}}).size(), sound);
  EXPECT_EQ(tree.touching({{1, 1, -9}, {1, 1, -8}}).size(), 2);
}

TEST(BoxTree, IsTheSameWhenBuiltOnManyThreads) {
  Random random(3);
  std::vector<Box3> boxes(70001);
  for (Box3& box : boxes) box.add(random.within(100));
  const auto visits = [](const BoxTree& tree) {
    std::vector<std::uint32_t> order;
    tree.forEach({{-200, -200, -200}, {200, 200, 200}}, [&](std::uint32_t i) { order.push_back(i); });
    return order;
  };
  const std::vector<std::uint32_t> order = visits(BoxTree::of(boxes, std::identity(), parallelFor));
  EXPECT_EQ(order.size(), boxes.size());
  EXPECT_TRUE(order == visits(BoxTree(boxes)));
}

TEST(SpillingVector, KeepsItsItemsAsItOutgrowsItsOwnRoom) {
  SpillingVector<int, 4, 2> items{1, 2};
  auto few = items;
  items.push_back(3);
  items.push_back(4);
  EXPECT_THROW(items.push_back(5), std::length_error);
  std::swap(few, items);
  EXPECT_TRUE(std::ranges::equal(few, std::array{1, 2, 3, 4}));
  EXPECT_TRUE(std::ranges::equal(items, std::array{1, 2}));
}

TEST(Parallel, CollectsInOrderAndPassesOnExceptions) {
  runWithThreads(4, [] {
    const auto evens = parallelCollect<std::size_t>(1000, [](std::size_t i, auto& out) {
      if (i % 2 == 0) out.push_back(i);
    });
    EXPECT_EQ(evens.size(), 500);
    EXPECT_TRUE(std::ranges::is_sorted(evens));
    EXPECT_THROW(parallelFor(100, [](std::size_t) { throw std::range_error("job"); }), std::range_error);
  });
}

TEST(Parallel, ALoopThatReturnsHasDoneEveryJobThoughAnOuterOneHasFailed) {
  std::atomic<bool> begun = false;
  std::atomic<bool> thrown = false;
  std::atomic<int> done = 0;
  const auto waitFor = [](const std::atomic<bool>& flag) {
    for (int i = 0; i < 1000 && !flag; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  const auto job = [&](std::size_t i) {
    if (i == 1) {
      waitFor(begun);
      thrown = true;
      throw std::runtime_error("stop");
    }
    begun = true;
    waitFor(thrown);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    parallelFor(1000, [&](std::size_t) { ++done; });
  };
  EXPECT_THROW(runWithThreads(2, [&] { parallelFor(2, job); }), std::runtime_error);
  EXPECT_EQ(done, 1000);
}

}  // namespace
}  // namespace navbake::testing
