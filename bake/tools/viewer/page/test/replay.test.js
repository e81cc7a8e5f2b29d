import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Playback } from "../src/model/playback.js";
import { Replay } from "../src/model/replay.js";
import { behaviourColour, HIGHLIGHT, STUCK } from "../src/render/palette.js";
import { clickPoint } from "../tools/browser.js";
import { bake, NEEDS_BAKE, slab } from "./support/bake.js";
import { agentOf, ellGraph, ellPage, pageOf, quad, rectangle } from "./support/fixtures.js";
import { useBrowser } from "./support/harness.js";
import { assertNear } from "./support/near.js";
import { countPixels, pixelsFromMiddle, readDetails, takeGlCalls } from "./support/probes.js";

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

test("a teleport is taken at once and cuts the track, and no other move does, however fast", () => {
  const replay = new Replay({ interval: 0.1, agents: [agentOf("", along([0, 8, 8, 9]), { teleports: [0.25] })] });
  const [agent] = replay.agents;
  assert.deepEqual(
    [0.05, 0.29, 0.3].map((time) => replay.positionOf(agent, time)[0]),
    [4, 8, 9],
  );
  assert.deepEqual(replay.stretchesOf(agent), [along([0, 8]), along([9])]);
  assert.deepEqual([0.05, 0.29, 0.3].map(replay.odometerOf(agent)), [
    { metres: 4, teleports: 0 },
    { metres: 8, teleports: 0 },
    { metres: 8, teleports: 1 },
  ]);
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
  const { withData, withFile, scratchPath, scratchFile } = useBrowser();

  test("starts paused, follows the slider, plays to its end, and visits an agent that is stuck", () => {
    const name = "<img src=x>";
    const agents = [
      agentOf("walker", along([1, 4, 7], 1), { outcome: "arrived", seconds: 4 }),
      agentOf(name, along([5, 7, 5], 7), {
        behaviour: `with ${name}`,
        outcome: "stuck",
        seconds: 2,
        cause: "it gets no further",
      }),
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
      const rowsOf = async (...names) => {
        const card = await readDetails(page);
        return names.map((row) => card[row]);
      };
      const timed = () => rowsOf("Time", "State", "Position", "Distance");
      assert.deepEqual(await rowsOf("Name", "Outcome"), ["walker", "arrived at 4.0 s"]);
      assert.deepEqual(await timed(), ["3.0 s", "active", "5.5, 0, -1", "4.5 m"]);
      await page.getByLabel("Time").fill("1");
      assert.deepEqual(await timed(), ["1.0 s", "active", "2.5, 0, -1", "1.5 m"]);
      assert.ok((await countPixels(page, HIGHLIGHT)) > 500);

      await page.getByLabel("16×").check();
      await play.click();
      await page.getByText("4.0 s of 4.0 s").waitFor();
      assert.deepEqual(await timed(), ["4.0 s", "arrived", "7, 0, -1", "6 m"]);
      await takeGlCalls(page);
      assert.equal((await takeGlCalls(page)).draws, 0);

      await page.getByRole("button", { name }).click();
      assert.equal(await reading(), "2.0 s of 4.0 s");
      assert.deepEqual(await rowsOf("Name", "State", "Cause"), [name, "stuck", "it gets no further"]);
      assert.equal(await page.locator("img").count(), 0);
      assertNear(await pixelsFromMiddle(page, [7, 7, 0]), 0, 1);
    });
  });

  test("as `bake simulate` writes it, agrees with the report and tells speed from teleports", NEEDS_BAKE, () => {
    const level = scratchFile(
      "isles.obj",
      slab("road", 0, 0, 200, 9) + slab("isle", 0, 15, 9, 24) + slab("far", 0, 40, 9, 49),
    );
    const config = scratchFile("isles.toml", '[[link]]\ntype = "teleport"\nfrom = [4, 0, 8]\nto = [4, 0, 16]\n');
    const squad = (name, at, to, speed) =>
      `[[agents]]\nname = "${name}"\nat = [${at}]\nto = [${to}]\nspeed = ${speed}\n`;
    const scenario = [
      "seconds = 30\n",
      squad("racer", "10, 0, 2", "190, 0, 2", 60),
      squad("wizard", "4, 0, 5", "4, 0, 20", 3),
      squad("lost", "1, 0, 1", "4, 0, 44", 3),
      '[[agents]]\nname = "rover"\nat = [100, 0, 7]\nbehaviour = "wander"\n',
    ];
    const [graph, output] = ["isles.xml", "isles.html"].map(scratchPath);
    bake([level, "--config", config, "-o", graph]);
    const words = ["simulate", graph, scratchFile("run.toml", scenario.join("")), "--json", "--replay", output];
    const lost = JSON.parse(bake(words, 1)).agents[2];
    return withFile(output, async (page) => {
      const button = page.getByRole("button", { name: "lost" });
      assert.match(await button.innerText(), /there is no path/);
      await button.click();
      assertNear(await page.getByLabel("Time").evaluate((slider) => slider.valueAsNumber), lost.seconds, 0.01);
      const card = await readDetails(page);
      assert.deepEqual([card.State, card.Cause], ["stuck", lost.cause]);

      await page.getByLabel("Time").fill("30");
      await page.getByRole("button", { name: "From above" }).click();
      await clickPoint(page, [190, -2, 0]);
      const racer = await readDetails(page);
      assert.deepEqual([racer.Name, racer.Teleports], ["racer", undefined]);
      assertNear(parseFloat(racer.Distance), 180, 5);
      await clickPoint(page, [4, -20, 0]);
      const wizard = await readDetails(page);
      assert.deepEqual([wizard.Name, wizard.Teleports], ["wizard", "1"]);
      assertNear(parseFloat(wizard.Distance), 7, 1);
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
