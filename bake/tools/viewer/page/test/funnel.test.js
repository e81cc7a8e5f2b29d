import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, lengthOf, mix, pointsOf } from "../src/model/points.js";
import { pullTight } from "../src/path/funnel.js";
import { gateBetween } from "../src/path/gate.js";
import { rectangle, seededRandom } from "./support/fixtures.js";
import { assertNear } from "./support/near.js";

const ring = (...box) => pointsOf(rectangle(...box));
const eastward = (x, south, north, z = 0) => ({ left: [x, north, z], right: [x, south, z] });

test("a gate is the shared stretch, at T-junctions too", () => {
  assert.deepEqual(gateBetween(ring(0, 0, 2, 4), ring(2, 3, 5, 9), 0.4), eastward(2, 3, 4));
  assert.deepEqual(gateBetween(ring(2, 3, 5, 9), ring(0, 0, 2, 4), 0.4), { left: [2, 3, 0], right: [2, 4, 0] });
});

test("polygons a millimetre apart have a gate, and those further off or on another floor have none", () => {
  assert.ok(gateBetween(ring(0, 0, 2, 4), ring(2.001, 1, 5, 2), 0.4));
  assert.equal(gateBetween(ring(0, 0, 2, 4), ring(2.05, 1, 5, 2), 0.4), undefined);
  assert.equal(gateBetween(ring(0, 0, 2, 4), ring(2, 1, 5, 2, 3), 0.4), undefined);
});

test("a string bends at the corners in its way, on either side", () => {
  const points = pullTight([0, 0, 0], [eastward(3, 4, 9), eastward(6, -9, 0)], [9, 4, 0]);
  assert.deepEqual(points.flat(), [0, 0, 0, 3, 4, 0, 6, 0, 0, 9, 4, 0]);
});

test("a straight string follows the ground over a ridge", () => {
  assertNear(lengthOf(pullTight([0, 0, 0], [eastward(4, -1, 1, 3)], [8, 0, 0])), 10);
});

test("a string may start or end in a gate", () => {
  const gates = [eastward(0, -1, 1), eastward(4, -5, 5)];
  assertNear(lengthOf(pullTight([0, 0, 0], gates, [4, 3, 0])), 5);
});

test("a string turns back round a corner that several gates share", () => {
  const fan = [
    [0, -2, 0],
    [2, 0, 0],
    [0, 2, 0],
  ].map((right) => ({ left: [0, 0, 0], right }));
  assertNear(lengthOf(pullTight([-3, -4, 0], fan, [-3, 4, 0])), 10);
});

/** The shortest way through evenly spaced points of each gate, which can be only a little longer than the best. */
function sampledLength(start, gates, goal) {
  const samples = gates.map(({ left, right }) => Array.from({ length: 61 }, (_, i) => mix(left, right, i / 60)));
  let reached = [{ point: start, length: 0 }];
  for (const points of [...samples, [goal]]) {
    const before = reached;
    reached = points.map((point) => ({
      point,
      length: Math.min(...before.map((way) => way.length + distance(way.point, point))),
    }));
  }
  return reached[0].length;
}

test("through random gates, the string is in each and no sampled way is shorter", () => {
  const random = seededRandom(1);
  // Whole numbers make the collinear cases common.
  const whole = (limit) => Math.floor(random() * limit);
  for (let round = 0; round < 300; round++) {
    const gates = Array.from({ length: 1 + whole(8) }, (_, i) => {
      const south = whole(5);
      return eastward(i + 1, south, south + whole(4));
    });
    const start = [0, whole(7), 0];
    const goal = [gates.length + 1, whole(7), 0];
    const points = pullTight(start, gates, goal);
    gates.forEach(({ left, right }, i) => assertNear(lengthOf([left, points[i + 1], right]), distance(left, right)));
    assert.ok(lengthOf(points) <= sampledLength(start, gates, goal) + 1e-9, `round ${round}`);
  }
});
