// Times the page at 100,000 edges. Chromium draws in software here, so the rows that wait for pixels are far slower
// than with a graphics card.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { latticePage } from "./test/support/fixtures.js";
import { countGlCalls, takeGlCalls } from "./test/support/probes.js";
import { launchBrowser, loadFile } from "./tools/browser.js";
import { buildPage, fillPage } from "./tools/build_page.js";

const ROUNDS = 7;

/** Runs in the page before its script, and notes when each frame's work starts and ends. */
function recordFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      window.frameTimes.push({ start, end: performance.now() });
    });
}

/** Runs in the page, and gives milliseconds by name. */
async function measureRound(round) {
  const canvas = document.querySelector("canvas");
  const gl = canvas.getContext("webgl2");
  const timed = (action) => {
    const start = performance.now();
    action();
    return performance.now() - start;
  };
  const finishFrame = async () => {
    await new Promise(requestAnimationFrame);
    return timed(() => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)));
  };
  const settled = async (action) => {
    const time = timed(action);
    await finishFrame();
    return time;
  };
  const clickAt = (point) => () => {
    const { x, y } = window.navbakeWindowPositionOf(point);
    canvas.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y }));
  };
  const slideRadius = (value) => () =>
    Object.assign(document.getElementById("radius"), { value }).dispatchEvent(new Event("input"));

  const times = {};
  window.frameTimes = [];
  times["Filter: one tick of the radius"] = timed(slideRadius(0.5 + round / 100));
  times["Frame: draw in software"] = await finishFrame();
  times["Frame: submit"] = window.frameTimes[0].end - window.frameTimes[0].start;
  await settled(slideRadius(0));
  times["Pick, drawn in software"] = await settled(clickAt([70 + round, 80, 0]));
  return times;
}

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const report = (name, milliseconds) => console.log(`${name.padEnd(36)}${milliseconds.toFixed(1).padStart(8)} ms`);

const data = latticePage(100_000);
const html = fillPage(await buildPage(), data);
const browser = await launchBrowser();
const folder = await mkdtemp(join(tmpdir(), "viewer-"));
try {
  await writeFile(join(folder, "page.html"), html);
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  await page.addInitScript(countGlCalls);
  await page.addInitScript(recordFrames);
  await loadFile(page, join(folder, "page.html"));

  const [{ nodes, edges }] = data.graphs;
  const { draws } = await takeGlCalls(page);
  const megabytes = (html.length / 1e6).toFixed(1);
  console.log(`${edges.length} edges, ${nodes.length} polygons and objects, ${megabytes} MB, ${draws} draw calls`);
  report("Load, to the first frame's submit", await page.evaluate(() => window.frameTimes[0].end));
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await page.evaluate(measureRound, round));
  for (const name of Object.keys(rounds[0])) report(name, median(rounds.map((times) => times[name])));
} finally {
  await browser.close();
  await rm(folder, { recursive: true });
}
