import assert from "node:assert/strict";
import { test } from "node:test";
import { joinNetwork } from "../src/model/network.js";
import { findPath } from "../src/path/find_path.js";
import { searchEdges } from "../src/path/search.js";
import { ellGraph, graphOf, NO_FILTER, oneWay, rectangle, seededRandom, tile, twoWay } from "./support/fixtures.js";
import { assertNear } from "./support/near.js";

const networkOf = (...graphs) => joinNetwork(graphs, "polygon", "default");
const pathIn = (graph, from, to, filter) => findPath(networkOf(graph), from, to, { ...NO_FILTER, ...filter });

test("a path is pulled tight round the corner of an L", () => {
  const path = pathIn(ellGraph(), [0, 3, 0], [5, 8, 0]);
  assertNear(path.length, 2 * Math.sqrt(17));
  assertNear(path.cost, path.length);
  assert.deepEqual(path.actions, []);
});

test("within one polygon it is straight, and an end off the ground moves onto it", () => {
  assertNear(pathIn(ellGraph(), [-1, 0, 0], [3, 4, 0.3]).length, 5);
});

test("it goes straight to a link, keeps the link's route, and cannot come back", () => {
  const path = pathIn(ellGraph(), [1, 0.5, 0], [1, 9.5, 2]);
  assertNear(path.length, 3 + Math.hypot(1.5, 3) + Math.hypot(1.5, 1) + 3);
  assertNear(path.cost, path.length + 3);
  assert.deepEqual(
    path.actions.map((edge) => edge.source.type),
    ["jump"],
  );
  assert.equal(pathIn(ellGraph(), [1, 9.5, 2], [1, 0.5, 0]), undefined);
});

test("hidden types and narrow edges are not taken, and an exact fit is", () => {
  const jumps = (filter) => pathIn(ellGraph(), [1, 1, 0], [1, 9, 2], filter) !== undefined;
  assert.equal(jumps({ hiddenTypes: new Set(["jump"]) }), false);
  assert.equal(jumps({ radius: 0.51 }), false);
  assert.equal(jumps({ radius: 0.5 }), true);
});

test("an agent wider than the baked one keeps to the edges", () => {
  const path = pathIn(ellGraph(), [0, 3, 0], [5, 8, 0], { radius: 0.8 });
  assert.deepEqual([path.tight, path.length], [false, 8]);
});

test("a tight path pays for its ground and its door, which is one action", () => {
  const nodes = [tile(0, 0, 2, 2), tile(2, 0, 4, 2), tile(4, 0, 6, 2), { ...tile(6, 0, 8, 2), multiplier: 3 }];
  const edges = [
    oneWay(nodes, 0, 1, { type: "door", cost: 2 + 5 }),
    oneWay(nodes, 1, 2, { type: "door" }),
    oneWay(nodes, 2, 3, { cost: 4 }),
  ];
  const path = pathIn(graphOf({ nodes, edges }), [0, 0.5, 0], [8, 0.5, 0]);
  assert.deepEqual([path.length, path.cost, path.actions.length], [8, 6 + 5 + 2 * 3, 1]);
});

test("an edge between polygons that do not touch keeps its route", () => {
  const nodes = [tile(0, 0, 2, 2), tile(6, 0, 8, 2)];
  const edges = [oneWay(nodes, 0, 1, { via: [[4, 5, 0]] })];
  assertNear(pathIn(graphOf({ nodes, edges }), [0, 1, 0], [8, 1, 0]).length, 12);
});

test("an edge from the end of a link is pulled tight through the polygons that it cuts across", () => {
  const nodes = [tile(0, 0, 2, 9), tile(2, 0, 4, 9), tile(4, 0, 6, 9), { p: [1, 8, 0] }];
  const edges = [oneWay(nodes, 0, 1, { cost: 99 }), oneWay(nodes, 1, 2), oneWay(nodes, 0, 3), oneWay(nodes, 3, 2)];
  assertNear(pathIn(graphOf({ nodes, edges }), [0, 1, 0], [6, 1, 0]).length, 6);
});

test("it is pulled across sectors, but not through a hidden one", () => {
  const nodes = [tile(0, 0, 2, 2), tile(2, 0, 4, 2), tile(4, 0, 6, 2)];
  const names = ["a", "b", "c"];
  const graphs = names.map((sector, i) => {
    const edges = i < 2 ? [{ ...oneWay(nodes, i, i + 1), from: 0, to: 0, sector: names[i + 1] }] : [];
    return graphOf({ sector, nodes: [nodes[i]], edges });
  });
  const across = (filter) => findPath(networkOf(...graphs), [0, 0, 0], [6, 0, 0], filter);
  assertNear(across(NO_FILTER).length, 6);
  assert.equal(across({ ...NO_FILTER, hiddenSectors: new Set(["b"]) }), undefined);
});

test("a point belongs to the domain that holds it, though another node is nearer", () => {
  const nodes = [
    { p: [1, 1, 0], domain: rectangle(0, 0, 9, 2) },
    { p: [10, 1, 0], domain: rectangle(9, 0, 11, 2) },
  ];
  assertNear(pathIn(graphOf({ nodes, edges: twoWay(nodes, 0, 1) }), [8.5, 1, 0], [10, 1, 0]).length, 9);
});

test("an empty graph has no path", () => {
  assert.equal(pathIn(graphOf({}), [0, 0, 0], [1, 0, 0]), undefined);
});

test("in random graphs with teleports and grenades, A* agrees with Bellman-Ford", () => {
  const random = seededRandom(2);
  const anyNode = () => Math.floor(random() * 30);
  for (let round = 0; round < 100; round++) {
    const nodes = Array.from({ length: 30 }, () => ({ p: [50 * random(), 50 * random(), 0] }));
    const edges = Array.from({ length: 90 }, () => {
      const edge = oneWay(nodes, anyNode(), anyNode());
      if (random() < 0.1) return { ...edge, type: "grenade", cost: round % 2 ? edge.length : 0 };
      if (round % 3 === 0 && random() < 0.1) return { ...edge, type: "teleport", cost: 1 };
      return { ...edge, cost: edge.length * (0.5 + 2 * random()) };
    });
    const best = nodes.map((_, i) => (i === 0 ? 0 : Infinity));
    for (let pass = 0; pass < nodes.length; pass++) {
      for (const { from, to, type, cost } of edges) {
        if (type !== "grenade") best[to] = Math.min(best[to], best[from] + cost);
      }
    }
    const network = networkOf(graphOf({ nodes, edges }));
    for (const goal of network.nodes) {
      const cost = searchEdges(network, network.nodes[0], goal, NO_FILTER)?.reduce((sum, e) => sum + e.source.cost, 0);
      assert.equal(cost ?? Infinity, best[goal.index], `round ${round}`);
    }
  }
});
