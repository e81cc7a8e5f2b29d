import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { joinNetwork } from "../src/model/network.js";
import { seenFrom } from "../src/model/sight.js";
import { EXPOSURE_RAMP, HEIGHT_RAMP, NO_EXPOSURE, SIGHT } from "../src/render/palette.js";
import { clickPoint } from "../tools/browser.js";
import { ellGraph, ellPage } from "./support/fixtures.js";
import { useBrowser } from "./support/harness.js";
import { countPixels, readDetails } from "./support/probes.js";

test("runs of seen nodes are ids in the node's own graph, and stop at its end", () => {
  const graphs = ["west", "middle", "east"].map((sector) => ({ ...ellGraph(), sector }));
  graphs[1].nodes[2].sees = [0, 2, 4, 9];
  const network = joinNetwork(graphs, "polygon", "default");
  assert.deepEqual(
    seenFrom(network, network.nodes[8]).map(({ sector, id }) => `${sector} ${id}`),
    ["middle 0", "middle 1", "middle 4", "middle 5"],
  );
  assert.deepEqual(seenFrom(network, network.nodes[0]), []);
});

describe("exposure on the page", () => {
  const { withData } = useBrowser();

  test("colours the ground, fills the cards, and is offered only for a graph that has it", () => {
    const graph = ellGraph();
    [0, 0.5, 1].forEach((exposure, id) => (graph.nodes[id].exposure = exposure));
    graph.nodes[1].sees = [0, 1, 3, 3];
    graph.edges[2].exposure = 0.755;
    return withData(ellPage({ graphs: [graph, { ...ellGraph(), method: "bare" }] }), async (page) => {
      const legend = page.locator("#exposure-legend");
      assert.ok(await legend.isHidden());
      await page.getByLabel("Colour by").selectOption("exposure");
      assert.match(await legend.innerText(), /0%\s+100%\s+not known/);
      for (const colour of [...EXPOSURE_RAMP, NO_EXPOSURE]) assert.ok((await countPixels(page, colour)) > 5000);

      await clickPoint(page, [6, 2, 0]);
      const node = await readDetails(page);
      assert.deepEqual([node.Exposure, node.Sees], ["50%", "4 nodes"]);
      assert.ok((await countPixels(page, SIGHT)) > 300);
      await page.getByRole("button", { name: "stairs to 2" }).press("Enter");
      assert.equal((await readDetails(page)).Exposure, "75.5%");
      assert.equal(await countPixels(page, SIGHT), 0);

      await page.getByLabel("Method").selectOption("bare");
      assert.deepEqual(await page.locator("#colouring option").allTextContents(), ["height", "island"]);
      assert.ok(await legend.isHidden());
      assert.ok((await countPixels(page, HEIGHT_RAMP[0])) > 5000);
    });
  });
});
