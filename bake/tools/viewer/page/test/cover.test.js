import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { shapeOfCover } from "../src/model/cover_shape.js";
import { COVER_COLOURS, COVER_LOOK } from "../src/render/palette.js";
import { clickPoint } from "../tools/browser.js";
import { ellGraph, ellPage, graphOf } from "./support/fixtures.js";
import { toggle, useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, readDetails } from "./support/probes.js";

const LOW = { p: [3, 3, 0], facing: [0, 1, 0], left: 90, right: 30, height: "low", over: true };
const FULL = { ...LOW, p: [7, 7, 0], height: "full", over: false, lookLeft: [5.5, 7, 0] };
const { profile } = graphOf({});

test("the protected arc runs from clockwise of the facing to counter-clockwise", () => {
  const [feet, ...arc] = shapeOfCover(LOW, profile).fan;
  const bearings = arc.map(([x, y]) => (Math.atan2(y - feet[1], x - feet[0]) * 180) / Math.PI);
  assertNear(bearings[0], 60);
  assertNear(Math.abs(bearings.at(-1)), 180);
  for (const [x, y] of arc) assertNear(Math.hypot(x - feet[0], y - feet[1]), profile.radius);
});

test("a shield stands between the feet and the obstacle, at half or all of the agent's height", () => {
  for (const [cover, top] of [
    [LOW, 0.9],
    [FULL, 1.8],
  ]) {
    const { shield, looks } = shapeOfCover(cover, profile);
    assert.ok(shield.every(([, y]) => y > cover.p[1] && y < cover.p[1] + profile.radius));
    assertNear(Math.max(...shield.map(([, , z]) => z)), top);
    assert.equal(looks.length, 1);
  }
});

describe("cover on the page", () => {
  const { withData } = useBrowser();

  test("is drawn, described, and offered only for a graph that has it", () => {
    const frame = { up: "y", unitsPerMetre: 100, toFile: [100, 0, 0, 0, 0, 100, 0, -100, 0] };
    const graphs = [{ ...ellGraph(), cover: [LOW, FULL] }, graphOf({ method: "bare" })];
    return withData(ellPage({ frame, graphs }), async (page) => {
      for (const colour of [COVER_COLOURS.low, COVER_COLOURS.full, COVER_LOOK]) {
        assert.ok((await countPixels(page, colour)) > 20);
      }
      await clickPoint(page, [7, 7.3, 1.2]);
      assert.deepEqual(await readDetails(page), {
        title: "Cover",
        Height: "full",
        Position: "700, 0, -700",
        Facing: "0, 0, -1",
        Protects: "90° left, 30° right",
        "Look over": "no",
        "Look left": "from 550, 0, -700",
        Sector: "level",
      });

      await page.keyboard.press("Escape");
      await toggle(page, "level");
      assert.equal(await countPixels(page), 0);
      await page.getByLabel("Method").selectOption("bare");
      assert.equal(await page.getByRole("checkbox", { name: "Cover" }).count(), 0);
    });
  });
});
