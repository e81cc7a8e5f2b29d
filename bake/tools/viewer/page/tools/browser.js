import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const SOFTWARE_WEBGL = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.NAVBAKE_CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("There is no chromium on PATH. Install it, or name it in NAVBAKE_CHROMIUM.");
  return found;
}

/** It draws in software, so that it needs no graphics card and gives the same pixels everywhere. */
export const launchBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: [...SOFTWARE_WEBGL, ...OFFLINE] });

/** Waits until a frame that has been asked for is submitted. */
export const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done())));

export async function loadFile(page, path) {
  // A software renderer on a busy machine may need more than the default.
  page.setDefaultTimeout(120_000);
  await page.goto(pathToFileURL(path).href);
  await nextFrame(page);
}

/** Where a point of the working frame is drawn. */
export const windowPositionOf = (page, point) => page.evaluate((at) => window.navbakeWindowPositionOf(at), point);

export async function clickPoint(page, point) {
  const { x, y } = await windowPositionOf(page, point);
  await page.mouse.click(x, y);
}
