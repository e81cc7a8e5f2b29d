import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Playback } from "../src/model/playback.js";
import { Replay } from "../src/model/replay.js";
import { behaviourColour, HIGHLIGHT, STUCK } from "../src/render/palette.js";
import { clickPoint, windowPositionOf } from "../tools/browser.js";
import { agentOf, ellGraph, ellPage, pageOf, quad, rectangle } from "./support/fixtures.js";
import { useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, readDetails, takeGlCalls } from "./support/probes.js";

const along = (xs, y = 0) => xs.map((x) => [x, y, 0]);

test("an agent moves evenly between samples, and stays at its last", () => {
  const agents = [agentOf("long", along([0, 2, 4, 6])), agentOf("short", along([0, 1])), agentOf("empty", [])];
  const replay = new Replay({ interval: 0.5, agents });
  const xsAt = (time) => replay.agents.map((agent) => replay.positionOf(agent, time)[0]);
  assert.equal(replay.duration, 1.5);
  assert.deepEqual(xsAt(0.25), [1, 0.5]);
  assert.deepEqual(xsAt(1.25), [5, 1]);
  assert.deepEqual(xsAt(1.5), [6, 1]);
});

test("a leap of more than 15 m/s is taken at once, and cuts the track", () => {
  const replay = new Replay({ interval: 0.1, agents: [agentOf("", along([0, 1.5, 1.5, 3.25]))] });
  const [agent] = replay.agents;
  assert.deepEqual(
    [0.05, 0.29, 0.3].map((time) => replay.positionOf(agent, time)[0]),
    [0.75, 1.5, 3.25],
  );
  assert.deepEqual(replay.stretchesOf(agent), [along([0, 1.5]), along([3.25])]);
});

test("a replay needs an interval", () => {
  assert.throws(() => new Replay({ interval: 0, agents: [] }), /interval/);
});

test("the clock runs at its speed while it plays, stops at the end, and starts again from there", () => {
  const playback = new Playback(10);
  const stateAfter = (seconds) => {
    playback.advance(seconds);
    return [playback.time, playback.playing];
  };
  assert.deepEqual(stateAfter(1), [0, false]);
  playback.toggle();
  playback.speed = 4;
  assert.deepEqual(stateAfter(2), [8, true]);
  assert.deepEqual(stateAfter(2), [10, false]);
  playback.toggle();
  assert.deepEqual(stateAfter(1), [4, true]);
});

describe("a replay on the page", () => {
  const { withData } = useBrowser();

  test("starts paused, follows the slider, plays to its end, and visits an agent that is stuck", () => {
    const name = "<img src=x>";
    const agents = [
      agentOf("walker", along([1, 4, 7], 1)),
      agentOf(name, along([5, 7], 7), { behaviour: `with ${name}`, outcome: "stuck" }),
    ];
    const graphs = [ellGraph(), { ...ellGraph(), method: "other" }];
    return withData(ellPage({ graphs, replay: { interval: 2, agents } }), async (page) => {
      const reading = () => page.locator("#time-value").innerText();
      const play = page.getByRole("button", { name: "Play", exact: true });
      assert.equal(await reading(), "0.0 s of 4.0 s");
      for (const colour of [behaviourColour(0), STUCK]) assert.ok((await countPixels(page, colour)) > 200);

      await page.getByLabel("Time").fill("3");
      await page.getByLabel("Method").selectOption("other");
      await clickPoint(page, [5.5, 1, 1]);
      const card = await readDetails(page);
      assert.deepEqual([card.Name, card.Outcome, card.Distance], ["walker", "arrived", "6 m"]);
      assert.ok((await countPixels(page, HIGHLIGHT)) > 500);

      await page.getByLabel("16×").check();
      await play.click();
      await page.getByText("4.0 s of 4.0 s").waitFor();
      await takeGlCalls(page);
      assert.equal((await takeGlCalls(page)).draws, 0);

      await page.getByRole("button", { name }).click();
      assert.equal(await reading(), "2.0 s of 4.0 s");
      assert.equal((await readDetails(page)).Name, name);
      assert.equal(await page.locator("img").count(), 0);
      const canvas = await page.locator("canvas").boundingBox();
      const { x, y } = await windowPositionOf(page, [7, 7, 0]);
      assertNear(Math.hypot(x - canvas.x - canvas.width / 2, y - canvas.y - canvas.height / 2), 0, 1);
    });
  });

  test("draws 5,000 agents in one call, and picks among them", () => {
    const agents = Array.from({ length: 5000 }, (_, i) => {
      const x = 2 * (i % 100);
      return agentOf(`agent ${i}`, along([x, x + 4], 4 * Math.floor(i / 100)), { height: 1 });
    });
    const level = [{ sector: "level", objects: [quad("floor", rectangle(0, 0, 204, 200))] }];
    return withData(pageOf({ level, replay: { interval: 1, agents } }), async (page) => {
      await takeGlCalls(page);
      await page.getByLabel("Time").fill("0.5");
      const { draws, uploads } = await takeGlCalls(page);
      assert.ok(draws <= 3 && uploads === 0, `${draws} calls, ${uploads} new buffers`);
      await clickPoint(page, [102, 40, 0.5]);
      assert.equal((await readDetails(page)).Name, "agent 1050");
    });
  });
});
