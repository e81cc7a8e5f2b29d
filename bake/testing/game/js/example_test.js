// Runs the package's three.js example in Chromium. Usage: node example_test.js FOLDER [SCREENSHOT.png]

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { launchBrowser } from "../../../tools/viewer/page/tools/browser.js";

const [folder, screenshot] = process.argv.slice(2);

const server = createServer(async ({ url }, response) => {
  const type = { ".html": "text/html", ".js": "text/javascript" }[extname(url)] ?? "application/octet-stream";
  const body = await readFile(join(folder, url)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");

/** Runs in the page. Counts the pixels of the ground and the path, and finds the lowest row of the agent's. */
function measurePicture() {
  const canvas = document.querySelector("canvas");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return {
    drawn: pixels.filter((pixel) => (pixel & 0xffffff) !== 0).length,
    path: pixels.filter((pixel) => pixel === 0xff00ffff).length,
    agentRow: Math.floor(pixels.lastIndexOf(0xff0000ff) / canvas.width),
  };
}

const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  page.setDefaultTimeout(120_000);
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
  });
  const pictureWhen = async (status) => {
    await Promise.race([failure, page.getByText(status).waitFor()]);
    return page.evaluate(measurePicture);
  };
  await Promise.race([failure, page.goto(`http://127.0.0.1:${server.address().port}/index.html`)]);
  const first = await pictureWhen(/Passing|Arrived/);
  if (screenshot) await page.screenshot({ path: screenshot });
  const last = await pictureWhen("Arrived");
  assert.ok(last.drawn > 50_000 && last.path > 100, JSON.stringify(last));
  assert.ok(last.agentRow > 0 && last.agentRow < first.agentRow, "the agent walks up the picture");
  console.log(await page.getByRole("status").innerText());
} finally {
  await browser.close();
  server.close();
}
