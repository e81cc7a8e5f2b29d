import assert from "node:assert/strict";
import { test } from "node:test";
import { findIslands } from "../src/model/islands.js";
import { joinNetwork } from "../src/model/network.js";
import { graphOf, oneWay } from "./support/fixtures.js";

const nodes = [0, 1, 2, 3].map((x) => ({ p: [x, 0, 0] }));
const islandsOf = (...graphs) => findIslands(joinNetwork(graphs, "polygon", "default"));

test("a one-way edge joins an island, and the largest comes first", () => {
  const islands = islandsOf(graphOf({ nodes, edges: [oneWay(nodes, 1, 2), oneWay(nodes, 3, 2)] }));
  assert.deepEqual(islands, { ofNode: [1, 0, 0, 0], sizes: [3, 1] });
});

test("a grenade joins nothing", () => {
  assert.equal(islandsOf(graphOf({ nodes, edges: [oneWay(nodes, 0, 1, { type: "grenade" })] })).sizes.length, 4);
});

test("islands span the sectors of one method and agent", () => {
  const islands = islandsOf(
    graphOf({ sector: "hall", nodes, edges: [oneWay(nodes, 0, 3, { sector: "yard" })] }),
    graphOf({ sector: "yard", agent: "giant", nodes }),
    graphOf({ sector: "yard", nodes }),
  );
  assert.equal(islands.ofNode.length, 8);
  assert.deepEqual([islands.ofNode[0], islands.ofNode[7], islands.sizes[0]], [0, 0, 2]);
});

test("an edge to a sector that is not in the page joins nothing", () => {
  assert.equal(islandsOf(graphOf({ nodes, edges: [oneWay(nodes, 0, 1, { sector: "gone" })] })).sizes.length, 4);
});
