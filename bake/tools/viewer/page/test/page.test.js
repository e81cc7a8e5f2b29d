import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { EDGE_COLOURS, FAILURE, HEIGHT_RAMP, islandColour, REJECTED } from "../src/render/palette.js";
import { clickPoint, windowPositionOf } from "../tools/browser.js";
import { buildPage, PLACEHOLDER } from "../tools/build_page.js";
import { bake, NEEDS_BAKE } from "./support/bake.js";
import {
  ellGraph,
  ellPage,
  graphOf,
  latticePage,
  oneWay,
  pageOf,
  quad,
  rectangle,
  twoWay,
} from "./support/fixtures.js";
import { toggle, useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, readDetails, readPath, takeGlCalls } from "./support/probes.js";

describe("the page", () => {
  const { withData, withFile, scratchPath } = useBrowser();

  test("has one place for its data, and the licence of three.js", async () => {
    const template = await buildPage();
    assert.equal(template.split(PLACEHOLDER).length, 2);
    assert.ok(template.includes(`<script type="application/json" id="navbake-data">${PLACEHOLDER}</script>`));
    assert.match(template, /Copyright .* three\.js authors\s+Permission is hereby granted/);
  });

  test("draws what the filters and the cut let through, and rebuilds nothing for them", () =>
    withData(ellPage(), async (page) => {
      const jump = () => countPixels(page, EDGE_COLOURS.jump);
      const whole = await jump();
      assert.ok(whole > 200);
      await takeGlCalls(page);

      await toggle(page, "jump");
      assert.equal(await jump(), 0);
      assert.ok((await countPixels(page, EDGE_COLOURS.stairs)) > 20);
      await toggle(page, "jump");

      await page.getByLabel("Cut above").fill("1");
      const cut = await jump();
      assert.ok(cut > 0 && cut < whole / 2);
      await page.getByLabel("Cut above").press("End");

      await page.getByLabel("Agent radius").fill("0.5");
      assert.equal(await jump(), whole);
      await page.getByLabel("Agent radius").press("ArrowRight");
      assert.equal(await jump(), 0);
      assert.match(await page.locator("#types").innerText(), /jump\s+0 of 1/);

      await toggle(page, "level");
      assert.equal(await countPixels(page), 0);
      const { uploads, compiles } = await takeGlCalls(page);
      assert.deepEqual([uploads, compiles], [0, 0]);
    }));

  test("shows the data of what is clicked, in the file's axes and units", () => {
    const frame = { up: "y", unitsPerMetre: 100, toFile: [100, 0, 0, 0, 0, 100, 0, -100, 0] };
    return withData(ellPage({ frame }), async (page) => {
      await clickPoint(page, [6, 2, 0]);
      const node = await readDetails(page);
      assert.deepEqual([node.title, node.Position, node.Size], ["Node 1", "600, 0, -200", "100 units"]);
      await page.getByRole("button", { name: "stairs to 2" }).press("Enter");
      assert.equal((await readDetails(page)).Length, "400 units");

      await clickPoint(page, [1, 4.25, 1.5]);
      const link = await readDetails(page);
      assert.deepEqual([link.Type, link.Direction, link.object], ["jump", "one-way", "gap"]);

      await page.getByLabel("Agent radius").fill("0.6");
      await toggle(page, "Hide what is too narrow");
      await clickPoint(page, [1, 4.25, 1.5]);
      assert.equal((await readDetails(page)).Name, "floor");

      await page.keyboard.press("Escape");
      assert.equal(await readDetails(page), undefined);
      await toggle(page, "Rejected links");
      assert.ok((await countPixels(page, REJECTED)) > 50);
      await clickPoint(page, [4, 9, 0]);
      assert.equal((await readDetails(page)).Reason, "too far");
    });
  });

  test("moves by keys and by drags, which select nothing, and rests in between", () =>
    withData(ellPage(), async (page) => {
      const corner = () => windowPositionOf(page, [0, 0, 0]);
      const first = await corner();
      for (const key of ["ArrowLeft", "Shift+ArrowLeft", "+"]) {
        const previous = await corner();
        await page.locator("canvas").press(key);
        assert.notDeepEqual(await corner(), previous, key);
      }
      await page.mouse.move(680, 340);
      await page.mouse.down();
      await page.mouse.move(720, 340);
      await page.mouse.up();
      assert.equal(await readDetails(page), undefined);
      await page.locator("canvas").press("Enter");
      assert.ok(await readDetails(page));

      await page.getByRole("button", { name: "Reset view" }).click();
      assertNear((await corner()).x, first.x, 0.01);
      await takeGlCalls(page);
      assert.equal((await takeGlCalls(page)).draws, 0);
    }));

  test("frames the graph, and sees it through a ceiling, a roof and a sky box", () => {
    const objects = [
      quad("ceiling", rectangle(-3, -1, 9, 11, 3.5), { flipped: true }),
      quad("roof", rectangle(-3, -1, 9, 11, 5)),
      quad("sky", rectangle(-900, -900, 900, 900, 400), { flipped: true }),
    ];
    return withData(ellPage({ level: [{ sector: "level", objects }] }), async (page) => {
      assert.ok((await countPixels(page, HEIGHT_RAMP[0])) > 30_000);
    });
  });

  test("switches method and agent, and colours by island a domain that is not convex", () => {
    const nodes = [
      { p: [1, 1, 0], domain: [8, 0, 0, 8, 2, 0, 2, 2, 0, 2, 8, 0, 0, 8, 0, 0, 0, 0] },
      { p: [7, 7, 0], domain: rectangle(6, 6, 8, 8) },
    ];
    const graphs = [ellGraph(), graphOf({ method: "voronoi", agent: "giant", sector: "yard", nodes })];
    return withData(ellPage({ graphs }), async (page) => {
      await page.getByLabel("Method").selectOption("voronoi");
      assert.equal(await page.getByLabel("Agent", { exact: true }).inputValue(), "giant");
      assert.equal(await page.locator("#summary").innerText(), "2 nodes, 0 edges, 2 islands");
      assert.equal(await countPixels(page, EDGE_COLOURS.jump), 0);
      await page.getByLabel("Colour by").selectOption("island");
      for (const island of [0, 1]) assert.ok((await countPixels(page, islandColour(island))) > 1000);
      await clickPoint(page, [3.5, 3.5, 0]);
      assert.equal((await readDetails(page)).Name, "floor");

      await toggle(page, "yard");
      assert.equal(await countPixels(page, islandColour(0)), 0);
      assert.ok((await countPixels(page)) > 30_000, "the level's sector has another name, and stays");
    });
  });

  test("puts an arrowhead on an edge only if it is one-way", () => {
    const nodes = [{ p: [0, 0, 0] }, { p: [4, 0, 0] }];
    const graphs = [
      graphOf({ method: "both", nodes, edges: twoWay(nodes, 0, 1) }),
      graphOf({ method: "one", nodes, edges: [oneWay(nodes, 0, 1)] }),
    ];
    return withData(pageOf({ graphs }), async (page) => {
      const plain = await countPixels(page, EDGE_COLOURS.walk);
      await page.getByLabel("Method").selectOption("one");
      assert.ok((await countPixels(page, EDGE_COLOURS.walk)) > plain + 10);
    });
  });

  test("keeps hostile names as text", () => {
    const name = `</script><!--<img src=x>a"b&c $& ${PLACEHOLDER}`;
    const graph = { ...ellGraph(), sector: name, method: name, agent: name };
    graph.nodes[1].data = { [name]: name };
    const level = [{ sector: name, objects: [quad(name, rectangle(-3, -1, 9, 11), { tag: name })] }];
    const rejections = [{ agent: name, route: [5, 9, 0], reason: name }];
    return withData(pageOf({ title: name, level, graphs: [graph], rejections }), async (page) => {
      for (const selector of ["h1", "#method option", "#agent option", "#sectors .name"]) {
        assert.equal(await page.locator(selector).textContent(), name);
      }
      await toggle(page, "Rejected links");
      for (const [row, point] of Object.entries({ [name]: [6, 2, 0], Name: [-1.5, 2, 0], Reason: [5, 9, 0] })) {
        await clickPoint(page, point);
        assert.equal((await readDetails(page))[row], name);
        assert.equal(await page.locator("img").count(), 0);
      }
    });
  });

  test("opens with nothing to show", async () => {
    for (const graphs of [[], [graphOf({})]]) {
      await withData(pageOf({ graphs }), async (page) => {
        await page.locator("canvas").press("Enter");
        assert.equal(await page.locator("#summary").innerText(), "0 nodes, 0 edges, 0 islands");
        assert.doesNotMatch(await page.locator("#viewer").innerText(), /cover|exposure|air|play|behaviour|stuck/i);
      });
    }
  });

  test("says so if WebGL is missing", () =>
    withData(
      ellPage(),
      async (page) => assert.match(await page.getByRole("alert").innerText(), /needs WebGL 2/),
      () => (HTMLCanvasElement.prototype.getContext = () => null),
    ));

  test("says so if it cannot pick, and still draws", () =>
    withData(
      ellPage(),
      async (page) => {
        assert.match(await page.getByRole("status").innerText(), /EXT_color_buffer_float/);
        assert.ok(await page.getByLabel("Find a path").isHidden());
        await clickPoint(page, [6, 2, 0]);
        assert.equal(await readDetails(page), undefined);
        assert.ok((await countPixels(page, EDGE_COLOURS.jump)) > 200);
      },
      () => {
        const { getExtension } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.getExtension = function (name) {
          return name === "EXT_color_buffer_float" ? null : getExtension.call(this, name);
        };
      },
    ));

  test("marks where a rejected link failed, and hides it with its sector", () => {
    const link = { agent: "default", route: [3, 9, 0, 7, 9, 0], reason: "blocked" };
    const rejections = [{ ...link, sector: "level", type: "vault", at: [5, 10, 1] }];
    return withData(ellPage({ rejections }), async (page) => {
      assert.equal(await page.getByRole("status").count(), 0);
      await toggle(page, "Rejected links");
      await clickPoint(page, [5, 10, 1]);
      const card = await readDetails(page);
      assert.deepEqual([card.Type, card["Failed at"], card.Sector], ["vault", "5, 1, -10", "level"]);
      assert.ok((await countPixels(page, FAILURE)) > 20);

      await page.keyboard.press("Escape");
      await toggle(page, "level");
      assert.equal(await countPixels(page), 0);
    });
  });

  test("draws 100,000 edges in a few calls, and picks among them", () => {
    const data = latticePage(100_000);
    assert.ok(data.graphs[0].edges.length >= 100_000);
    return withData(data, async (page) => {
      const { draws } = await takeGlCalls(page);
      assert.ok(draws > 0 && draws <= 20, `${draws} calls`);
      assert.ok((await countPixels(page)) > 100_000);
      await clickPoint(page, [80.5, 80.5, 0]);
      const [x, , z] = (await readDetails(page)).Position.split(",").map(Number);
      assertNear(Math.hypot(x - 80.5, z + 80.5), 0, 1.5);
    });
  });

  test("as `bake view` writes it, shows the demo level", NEEDS_BAKE, () => {
    const [graph, output] = ["keep.xml", "keep.html"].map(scratchPath);
    bake(["testdata/keep.glb", "-o", graph]);
    bake(["view", graph, "--level", "testdata/keep.glb", "-o", output]);
    return withFile(output, async (page) => {
      assert.match(await page.locator("#summary").innerText(), /^[1-9][\d,]* nodes, [1-9][\d,]* edges/);
      assert.ok(await page.getByRole("checkbox", { name: "Level", exact: true }).isChecked());
      for (const type of ["jump", "drop", "ladder"])
        assert.ok((await countPixels(page, EDGE_COLOURS[type])) > 10, type);

      const { rejections } = JSON.parse(await page.locator("#navbake-data").textContent());
      const contacts = rejections.filter(({ reason }) => /touches|blocked/.test(reason));
      assert.ok(contacts.length > 0);
      for (const { reason } of contacts) assert.match(reason, /^the body touches '.+'$/);

      // From outside the moat to the top of the tower.
      await page.getByLabel("Find a path").check();
      await clickPoint(page, [-10, -17, 0]);
      await clickPoint(page, [14, 11.5, 7]);
      assertNear(Number((await readPath(page)).To.split(",")[1]), 7, 0.01);
      assert.match(await page.locator("#details").innerText(), /ladder/);
    });
  });
});
