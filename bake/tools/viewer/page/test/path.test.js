import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { Units } from "../src/model/units.js";
import { HIGHLIGHT } from "../src/render/palette.js";
import { clickPoint, windowPositionOf } from "../tools/browser.js";
import { bake, NEEDS_BAKE, slab } from "./support/bake.js";
import { seededRandom } from "./support/fixtures.js";
import { toggle, useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, readDetails, readPath } from "./support/probes.js";

const ROOMS = "testdata/worlds/two_rooms";
const NOTES = Object.freeze({ "no-route": /^No way/, "start-off-graph": /^The start/, "goal-off-graph": /^The end/ });

/** Runs in the page, and gives the card for each pair of ends. */
async function cardsOf(pairs) {
  const cards = [];
  for (const [from, to] of pairs) {
    await window.navbakeShowPath(from, to);
    const texts = (selector) => [...document.querySelectorAll(`#details ${selector}`)].map((e) => e.textContent);
    cards.push({ title: texts("h2")[0], note: texts("p")[0], rows: texts("dd"), actions: texts("li") });
  }
  return cards;
}

/** In the working frame. Most are near nodes, and some are well off the ground. */
function randomPairs({ graphs }, count) {
  const random = seededRandom(1);
  const nodes = graphs.flatMap((graph) => graph.nodes);
  const point = () => {
    const [x, y, z] = nodes[Math.floor(random() * nodes.length)].p;
    const spread = random() < 0.1 ? 12 : 1;
    return [x + spread * (random() - 0.5), y + spread * (random() - 0.5), z + 0.1];
  };
  return Array.from({ length: count }, () => [point(), point()]);
}

function assertNumbers(text, expected, tolerance) {
  const numbers = text.split(",").map((part) => parseFloat(part));
  expected.forEach((value, i) => assertNear(numbers[i], value, tolerance));
}

function assertSame({ title, note, rows, actions }, answer, tolerance) {
  assert.equal(title, answer.found ? "Path" : "No route");
  if (!answer.found) return assert.match(note, NOTES[answer.status]);
  const { length, cost, points } = answer;
  [[length], [cost], points[0], points.at(-1)].forEach((values, i) => assertNumbers(rows[i], values, tolerance));
  assert.equal(actions.length, answer.actions.length);
  answer.actions.forEach(({ type, object, from }, i) => {
    const label = `${type}${object ? ` '${object}'` : ""}at `;
    assert.equal(actions[i].slice(0, label.length), label);
    assertNumbers(actions[i].slice(label.length), points[from], tolerance);
  });
}

describe("the page's paths", NEEDS_BAKE, () => {
  const { withData, scratchPath, scratchFile } = useBrowser();

  /** Gives the graph's file, and the data that `bake view` puts in its page. */
  function baked(level, ...flags) {
    const [graph, page] = ["level.nav.xml", "level.html"].map(scratchPath);
    bake([level, ...flags, "-o", graph]);
    bake(["view", graph, "-o", page]);
    return { graph, data: JSON.parse(readFileSync(page, "utf8").match(/id="navbake-data">(.*?)<\/script>/s)[1]) };
  }

  /** Gives the answers of `bake path`, having checked that the page's are the same. */
  async function compare(page, { graph, data }, pairs, ...flags) {
    const units = new Units(data.frame);
    const lines = pairs.map((pair) => pair.map((end) => units.toFile(end).join(",")).join(" "));
    const words = ["path", graph, "--json", "--queries", scratchFile("queries.txt", lines.join("\n")), ...flags];
    const answers = bake(words, [0, 1]).trim().split("\n").map(JSON.parse);
    const cards = await page.evaluate(cardsOf, pairs);
    cards.forEach((card, i) => {
      assert.doesNotThrow(() => assertSame(card, answers[i], 0.001 * data.frame.unitsPerMetre), lines[i]);
    });
    return answers;
  }

  const countFound = (answers) => answers.filter(({ found }) => found).length;

  test("are those of `bake path` on the demo level, at two radii and with types hidden", () => {
    const level = baked("testdata/keep.glb");
    // The first is 0,0,16 to 0,0,4 in the file.
    const pairs = [[[0, -16, 0], [0, -4, 0]], ...randomPairs(level.data, 200)]; // prettier-ignore
    return withData(level.data, async (page) => {
      const counts = [];
      for (const radius of ["0.4", "0.9"]) {
        await page.getByLabel("Agent radius").fill(radius);
        const answers = await compare(page, level, pairs, "--radius", radius);
        assert.equal(answers[0].length, 12);
        counts.push(countFound(answers));
      }
      for (const type of ["jump", "door"]) await toggle(page, type);
      counts.push(countFound(await compare(page, level, pairs, "--radius=0.9", "--avoid=jump", "--avoid=door")));
      assert.ok(counts[0] > counts[1] && counts[1] > counts[2] && counts[1] > 50, String(counts));
    });
  });

  test("are those of `bake path` in other axes and units, and for each method", async () => {
    // An L of floors and an island, in centimetres, with -X up.
    const floors = slab("a", 0, 0, 1200, 300) + slab("b", 900, 300, 1200, 1000) + slab("c", 0, 420, 400, 900);
    const turned = floors.replace(/^v (\S+) (\S+) (\S+)$/gm, "v $2 $1 $3");
    const flags = ["--up=-x", "--units-per-metre=100", "--method=polygon", "--method=grid"];
    const level = baked(scratchFile("turned.obj", turned), ...flags);
    await withData(level.data, async (page) => {
      for (const method of ["grid", "polygon"]) {
        await page.getByLabel("Method").selectOption(method);
        const answers = await compare(page, level, randomPairs(level.data, 50), "--method", method);
        assert.ok(countFound(answers) > 25 && answers.some(({ actions }) => actions.length > 0));
      }
    });
  });

  test("are those of `bake path` across sectors and through a portal that warps", () => {
    const level = baked(ROOMS);
    return withData(level.data, async (page) => {
      const answers = await compare(page, level, randomPairs(level.data, 50));
      assert.ok(answers.filter(({ sectors }) => sectors.length > 1).length > 5);
    });
  });

  test("keep out of a hidden sector if the pack has tiles, and otherwise say that they may not", async () => {
    const { graph, data } = baked(ROOMS);
    const pair = data.graphs.map(({ nodes }) => nodes[0].p);
    const expected = { 32: /^The end is not near/, 0: /through hidden sectors/ };
    for (const [tileSize, note] of Object.entries(expected)) {
      bake(["pack", graph, "--tile-size", tileSize, "-o", scratchPath("rooms.navpack")]);
      await withData({ ...data, pack: readFileSync(scratchPath("rooms.navpack"), "base64") }, async (page) => {
        const [before] = await page.evaluate(cardsOf, [pair]);
        assert.deepEqual([before.title, before.note], ["Path", undefined]);
        await toggle(page, "yard");
        assert.match(await page.locator("#details p").innerText(), note);
        await toggle(page, "yard");
        assert.deepEqual(await page.evaluate(cardsOf, [pair]), [before]);
      });
    }
  });

  const ell = () => baked(scratchFile("ell.obj", slab("a", 0, -4, 8, 0) + slab("b", 4, -8, 8, -4))).data;

  test("join two clicks, outlast a double click, and follow a filter", () =>
    withData(ell(), async (page) => {
      const doubleClick = async (point) => {
        const { x, y } = await windowPositionOf(page, point);
        await page.mouse.dblclick(x, y);
      };
      await page.getByLabel("Find a path").check();
      await clickPoint(page, [1, 3, 0]);
      await doubleClick([3, 3, 0]);
      assert.match(await page.locator("#details").innerText(), /where it ends/);
      await clickPoint(page, [5, 7, 0]);
      const path = await readPath(page);
      assertNear(parseFloat(path.Length), 6.9, 0.2);
      await doubleClick([5, 3, 0]);
      assert.deepEqual(await readDetails(page), path);
      assert.ok((await countPixels(page, HIGHLIGHT)) > 300);

      await page.getByLabel("Agent radius").fill("0.8");
      assert.ok(parseFloat((await readDetails(page)).Length) > parseFloat(path.Length) + 0.2);
      await page.getByRole("button", { name: "Clear" }).click();
      assert.match(await page.locator("#details").innerText(), /where it starts/);
    }));

  test("load the runtime only when they are asked for, and say if it fails", () =>
    withData(
      ell(),
      async (page) => {
        await clickPoint(page, [1, 3, 0]);
        assert.equal(await page.evaluate(() => window.refuse), undefined);
        await page.getByLabel("Find a path").check();
        await clickPoint(page, [1, 3, 0]);
        await clickPoint(page, [5, 7, 0]);
        assert.match(await page.locator("#details").innerText(), /Searching/);
        await page.waitForFunction(() => window.refuse !== undefined);
        await page.evaluate(() => window.refuse(new Error("turned off")));
        assert.equal((await readPath(page)).title, "No search");
        assert.match(await page.locator("#details").innerText(), /turned off/);
      },
      () => (WebAssembly.instantiate = () => new Promise((_, reject) => (window.refuse = reject))),
    ));
});
