// Ways to observe a page from outside.

import { nextFrame, windowPositionOf } from "../../tools/browser.js";

/** Runs in the page before its script, and keeps totals of its WebGL calls in `window.glCalls`. */
export function countGlCalls() {
  const counts = (window.glCalls = { draws: 0, uploads: 0, compiles: 0 });
  const kinds = {
    drawArrays: "draws",
    drawElements: "draws",
    drawElementsInstanced: "draws",
    bufferData: "uploads",
    compileShader: "compiles",
  };
  for (const [name, kind] of Object.entries(kinds)) {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...parameters) {
      counts[kind]++;
      return original.apply(this, parameters);
    };
  }
}

/** The WebGL calls since this was last asked. */
export async function takeGlCalls(page) {
  await nextFrame(page);
  return page.evaluate(() => {
    const counts = { ...window.glCalls };
    Object.assign(window.glCalls, { draws: 0, uploads: 0, compiles: 0 });
    return counts;
  });
}

/** How many pixels of the canvas have about this colour, or any colour if none is given. */
export function countPixels(page, colour) {
  return page.evaluate(async (wanted) => {
    // The canvas can be read only in the frame that drew it, and any setting's event asks for one.
    document.getElementById("colouring").dispatchEvent(new Event("change"));
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector("canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const channels = wanted === undefined ? [] : [wanted >> 16, (wanted >> 8) & 255, wanted & 255];
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] === 255 && channels.every((value, c) => Math.abs(data[i + c] - value) < 14)) count++;
    }
    return count;
  }, colour);
}

/** How far from the middle of the canvas a point is drawn. */
export async function pixelsFromMiddle(page, point) {
  const canvas = await page.locator("canvas").boundingBox();
  const { x, y } = await windowPositionOf(page, point);
  return Math.hypot(x - canvas.x - canvas.width / 2, y - canvas.y - canvas.height / 2);
}

/** The card's title, and its rows by name. */
export function readDetails(page) {
  return page.locator("#details").evaluate((card) => {
    if (card.hidden) return undefined;
    const rows = [...card.querySelectorAll("dt")].map((name) => [name.textContent, name.nextSibling.textContent]);
    return { title: card.querySelector("h2").textContent, ...Object.fromEntries(rows) };
  });
}

/** The card of a path, once the runtime has loaded. */
export async function readPath(page) {
  await page.getByText("Searching…").waitFor({ state: "detached" });
  return readDetails(page);
}
