import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bake, NEEDS_BAKE, ROOT, slab } from "./support/bake.js";
import { useBrowser } from "./support/harness.js";

/** For each plan: its ground's share of the picture, its nodes, and how many of those have ground drawn over them. */
const readPlans = (page) =>
  page.locator(".plan svg").evaluateAll((pictures) =>
    pictures.map((picture) => {
      const areas = [...picture.querySelectorAll(".area")];
      const nodes = [...picture.querySelectorAll("circle")];
      const covers = (area, node) =>
        node.compareDocumentPosition(area) & Node.DOCUMENT_POSITION_FOLLOWING &&
        area.isPointInFill(new DOMPoint(node.cx.baseVal.value, node.cy.baseVal.value));
      const ground = areas.reduce((sum, area) => sum + area.getBBox().width * area.getBBox().height, 0);
      return {
        filled: ground / (picture.width.baseVal.value * picture.height.baseVal.value),
        nodes: nodes.length,
        covered: nodes.filter((node) => areas.some((area) => covers(area, node))).length,
      };
    }),
  );

/** The labels that lie on another or on a plan, or reach out of their picture. */
const misplacedLabels = (page) =>
  page.locator(".plan text").evaluateAll((labels) => {
    const boxOf = (element) => element.getBoundingClientRect();
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const others = [...labels, ...document.querySelectorAll(".plan .area")];
    const isMisplaced = (label) =>
      boxOf(label).right > boxOf(label.closest(".plan")).right ||
      others.some((other) => other !== label && meet(boxOf(label), boxOf(other)));
    return labels.filter(isMisplaced).map((label) => label.textContent);
  });

describe("plans", NEEDS_BAKE, () => {
  const { withFile, scratchPath, scratchFile } = useBrowser();
  const compare = (level, ...flags) => {
    const report = scratchPath("report.html");
    bake(["compare", level, "--queries=5", "--method=polygon", "--method=voronoi", "--html", report, ...flags]);
    return report;
  };

  test("a comparison has a row for each floor and the roof, under a legend", () => {
    const house = slab("ground", 0, 0, 20, 12) + slab("upper", 2, 2, 14, 10, 3) + slab("roof", 1, 1, 15, 11, 6);
    return withFile(compare(scratchFile("house.obj", house)), async (page) => {
      assert.deepEqual(await page.locator("summary").allInnerTexts(), [
        "Plans of floor 1 (under 2.6)",
        "Plans of floor 2 (from 2.6)",
        "Plans of floor 3 (from 5.6)",
      ]);
      const plans = await readPlans(page);
      assert.equal(plans.length, 6);
      for (const { nodes, covered } of plans) assert.ok(nodes > 0 && covered === 0, `${covered} of ${nodes}`);
      assert.deepEqual(await misplacedLabels(page), []);

      await page.locator("figure").last().scrollIntoViewIfNeeded();
      assert.ok((await page.locator(".legend").boundingBox()).y >= 0, "the legend stays in view");
      const keys = await page.locator(".legend text").allTextContents();
      for (const key of ["ground at heights 0 to 6", "a lower floor", "node", "ledge"])
        assert.ok(keys.includes(key), key);
      assert.ok(!keys.includes("ladder"));
    });
  });

  test("sectors that adjoin share a plan", () => {
    const rooms = [0, 1, 2, 3].map((i) => slab(`room${i}`, 6 * i, 0, 6 * i + 6, 6)).join("");
    return withFile(compare(scratchFile("rooms.obj", rooms), "--sectors=nodes"), async (page) => {
      const plans = await readPlans(page);
      assert.equal(plans.length, 2);
      assert.ok(plans[0].filled > 0.5);
      assert.match((await page.locator("circle title").allTextContents()).join(), /in room0.*in room3/);
    });
  });

  test("sectors that are far apart, or in the same place, have a plan each", async () => {
    const source = (name) => readFileSync(join(ROOT, "testdata/worlds/two_rooms", name), "utf8");
    const apart = source("world");
    // The yard is moved from 100 m away onto the hall.
    const together = apart.replaceAll('x="100"', 'x="-8"').replace('x="-100"', 'x="8"').replace('x="104"', 'x="-4"');
    scratchFile("parts.cslib", source("parts.cslib"));
    for (const world of [apart, together]) {
      await withFile(compare(scratchFile("world", world)), async (page) => {
        assert.deepEqual(await page.locator("summary").allInnerTexts(), [
          "Plans of sector 'hall'",
          "Plans of sector 'yard'",
        ]);
        for (const { filled } of await readPlans(page)) assert.ok(filled > 0.3, `${filled}`);
      });
    }
  });

  test("long titles over narrow plans keep apart, and stay text", () => {
    const name = `${"WIDE_".repeat(20)}<b>${"城".repeat(50)}`;
    const [graph, plan] = ["tower.xml", "tower.svg"].map(scratchPath);
    const tower = slab(name, 0, 0, 3, 30) + slab(name, 0, 0, 3, 30, 3);
    bake([scratchFile("tower.obj", tower), "-o", graph, "--sectors=nodes", "--method=polygon", "--method=grid"]);
    bake(["view", graph, "-o", plan]);
    return withFile(plan, async (page) => {
      assert.equal((await readPlans(page)).length, 4);
      assert.ok((await page.locator("text").allTextContents()).join("").includes(name));
      assert.deepEqual(await misplacedLabels(page), []);
    });
  });
});
