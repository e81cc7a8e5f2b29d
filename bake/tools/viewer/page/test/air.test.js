import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { joinNetwork } from "../src/model/network.js";
import { AIR_NODE, EDGE_COLOURS } from "../src/render/palette.js";
import { hideCrowdingTypes, initialSettings } from "../src/settings.js";
import { clickPoint } from "../tools/browser.js";
import { ellGraph, ellPage, graphOf, oneWay } from "./support/fixtures.js";
import { toggle, useBrowser } from "./support/harness.js";
import { countPixels, readDetails } from "./support/probes.js";

/** Two nodes on the ground, with a way between them through one in the air. */
function flightNetwork(edgeCount) {
  const nodes = [{ p: [0, 0, 0] }, { p: [4, 0, 3], air: true }, { p: [10, 0, 0] }];
  const edges = Array.from({ length: edgeCount }, (_, i) => oneWay(nodes, i % 2, (i % 2) + 1, { type: "fly" }));
  return joinNetwork([graphOf({ nodes, edges })], "polygon", "default");
}

test("grenades start hidden, and flights if there are over 500, and a choice outlasts a change of graph", () => {
  const [few, many] = [flightNetwork(500), flightNetwork(501)];
  const settings = initialSettings([]);
  const hiddenAfter = (network, previous) => {
    hideCrowdingTypes(settings, network, previous);
    return [...settings.hiddenTypes];
  };
  assert.deepEqual(hiddenAfter(few), ["grenade"]);
  settings.hiddenTypes.delete("grenade");
  assert.deepEqual(hiddenAfter(many, few), ["fly"]);
  assert.deepEqual(hiddenAfter(few, many), []);
});

describe("the air on the page", () => {
  const { withData } = useBrowser();

  test("has its own nodes, and shows the throws of the selected node alone", () => {
    const graph = ellGraph();
    const { nodes, edges } = graph;
    nodes.push({ p: [5, 9, 4], air: true });
    edges.push(
      oneWay(nodes, 1, 2, { type: "grenade", via: [[8, 4, 2]] }),
      oneWay(nodes, 0, 2, { type: "grenade", via: [[3, 5, 2]] }),
    );
    return withData(ellPage({ graphs: [graph] }), async (page) => {
      const throws = () => countPixels(page, EDGE_COLOURS.grenade);
      assert.ok((await countPixels(page, AIR_NODE)) > 30);
      await clickPoint(page, [5, 9, 4]);
      assert.equal((await readDetails(page))["In the air"], "yes");
      assert.equal(await throws(), 0);

      await clickPoint(page, [6, 2, 0]);
      const own = await throws();
      assert.ok(own > 200);
      await toggle(page, "grenade");
      assert.ok((await throws()) > own + 200);
    });
  });
});
