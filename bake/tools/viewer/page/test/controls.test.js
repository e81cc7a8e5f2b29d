import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { EDGE_COLOURS, HIGHLIGHT } from "../src/render/palette.js";
import { clickPoint, windowPositionOf } from "../tools/browser.js";
import { agentOf, ellGraph, ellPage, graphOf, latticePage, quad, rectangle, tile } from "./support/fixtures.js";
import { toggle, useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, pixelsFromMiddle, readDetails } from "./support/probes.js";

const yard = () => graphOf({ sector: "yard", nodes: [tile(10, 0, 14, 4), { p: [12, 6, 0], data: { name: "Well" } }] });

describe("the controls", () => {
  const { withData } = useBrowser();

  test("a double click centres the view, and keeps the selection", () =>
    withData(ellPage(), async (page) => {
      const doubleClick = async (point) => {
        const { x, y } = await windowPositionOf(page, point);
        await page.mouse.dblclick(x, y);
        assertNear(await pixelsFromMiddle(page, point), 0, 3);
      };
      await clickPoint(page, [6, 2, 0]);
      await doubleClick([5, 5, 0]);
      assert.equal((await readDetails(page)).title, "Node 1");
    }));

  test("every count follows the types, the sectors, the radius and the cut", () =>
    withData(ellPage({ graphs: [ellGraph(), yard()] }), async (page) => {
      const countsOf = (...names) =>
        Promise.all([
          page.locator("#summary").innerText(),
          ...names.map((name) => page.locator(`label:has([aria-label="${name}"]) .count`).innerText()),
        ]);
      assert.deepEqual(await countsOf("Links", "yard"), ["8 nodes, 9 edges, 3 islands", "1", "2 nodes"]);

      await toggle(page, "stairs");
      assert.deepEqual(await countsOf("Edges on foot"), ["8 nodes, 7 of 9 edges, 3 islands", "6 of 8"]);
      await toggle(page, "stairs");

      await toggle(page, "level");
      assert.deepEqual(await countsOf("Nodes", "Polygons and domains", "Walls", "Level", "Rejected links", "walk"), [
        "2 of 8 nodes, 0 of 9 edges, 2 of 3 islands",
        ...["2 of 8", "1 of 5", "0 of 1", "0 of 1", "1", "0 of 6"],
      ]);
      await toggle(page, "level");

      await page.getByLabel("Agent radius").fill("0.6");
      assert.deepEqual(await countsOf("Links"), ["8 nodes, 8 of 9 edges, 3 islands", "0 of 1"]);
      await page.getByLabel("Cut above").fill("1");
      assert.deepEqual(await countsOf("level"), ["6 of 8 nodes, 6 of 9 edges, 3 islands", "4 of 6 nodes"]);
    }));

  test("each list tells of Alt-click, which shows one entry alone and then all", () =>
    withData(ellPage(), async (page) => {
      for (const name of ["Edge types", "Layers", "Sectors"]) {
        assert.match(await page.getByRole("group", { name }).innerText(), /Alt-click/);
      }
      const altClick = () => page.locator("#types .name", { hasText: "jump" }).click({ modifiers: ["Alt"] });
      await altClick();
      assert.equal(await countPixels(page, EDGE_COLOURS.stairs), 0);
      assert.ok((await countPixels(page, EDGE_COLOURS.jump)) > 200);
      await altClick();
      assert.equal(await page.locator("#types input:checked").count(), 3);
    }));

  test("a search finds objects by name and nodes by id or name, and goes to them", () => {
    const objects = [quad("Crate <b>", rectangle(40, 40, 42, 42, 1)), quad("crate", rectangle(-9, 0, -8, 1))];
    const level = [{ sector: "level", objects }];
    return withData(ellPage({ level, graphs: [ellGraph(), yard()] }), async (page) => {
      const box = page.getByRole("searchbox");
      const find = async (text) => {
        await box.fill(text);
        return page.locator("#matches .name").allTextContents();
      };
      assert.deepEqual(await find("CRATE"), ["crate", "Crate <b>"]);
      await page.getByRole("button", { name: "Crate <b>" }).click();
      assert.equal((await readDetails(page)).Name, "Crate <b>");
      assertNear(await pixelsFromMiddle(page, [41, 41, 1]), 0, 1);
      assert.ok((await countPixels(page, HIGHLIGHT)) > 200);

      for (const text of ["1", "#1", "node 1"]) assert.deepEqual(await find(text), ["Node 1", "Node 1: Well"]);
      assert.deepEqual(await find("wel"), ["Node 1: Well"]);
      await box.press("Enter");
      assert.equal((await readDetails(page)).Sector, "yard");
      assertNear(await pixelsFromMiddle(page, [12, 6, 0]), 0, 1);

      assert.deepEqual(await find("99"), []);
      assert.match(await page.getByRole("search").innerText(), /Nothing found/);
      await box.press("Escape");
      assert.equal(await box.inputValue(), "");
      assert.equal((await readDetails(page)).title, "Node 1");
    });
  });

  test("a search says how many matches it leaves out", () =>
    withData(latticePage(300), async (page) => {
      await page.getByRole("searchbox").fill("tile");
      assert.equal(await page.locator("#matches button").count(), 50);
      assert.match(await page.getByRole("search").innerText(), /100 found; the first 50/);
    }));

  test("on a small screen nothing covers the view, and a card does not resize it", () => {
    const agents = [agentOf("lost", [[1, 1, 0]], { outcome: "stuck", cause: "there is no path" })];
    return withData(ellPage({ replay: { interval: 1, agents } }), async (page) => {
      for (const [width, height] of [
        [1280, 600],
        [900, 500],
      ]) {
        await page.setViewportSize({ width, height });
        const view = await page.locator("canvas").boundingBox();
        assert.ok(view.width * view.height > 0.5 * width * height);
        await page.getByRole("button", { name: "lost" }).click();
        assert.deepEqual(await page.locator("canvas").boundingBox(), view);
        for (const panel of ["#controls", "#details", ".toolbar", "#gestures", "#player"]) {
          const box = await page.locator(panel).boundingBox();
          const across = Math.min(box.x + box.width, view.x + view.width) - Math.max(box.x, view.x);
          const down = Math.min(box.y + box.height, view.y + view.height) - Math.max(box.y, view.y);
          assert.ok(across < 1 || down < 1, `${panel} covers the view`);
          assert.ok(box.x + box.width <= width + 1 && box.y + box.height <= height + 1, `${panel} is off the screen`);
        }
        await page.keyboard.press("Escape");
      }
    });
  });
});
