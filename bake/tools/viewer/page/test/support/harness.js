import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, loadFile } from "../../tools/browser.js";
import { buildPage, fillPage } from "../../tools/build_page.js";
import { countGlCalls } from "./probes.js";

export const toggle = (page, name) => page.getByRole("checkbox", { name, exact: true }).click();

/** Keeps a browser for the suite that calls it, and gives the ways to open a page in it. */
export function useBrowser() {
  let browser, template, folder;
  before(async () => {
    // In turn, since a browser that started while the build failed would never be closed.
    template = await buildPage();
    folder = await mkdtemp(join(tmpdir(), "viewer-"));
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    if (folder) await rm(folder, { recursive: true });
  });

  /** Whatever else `check` does, the page must log no error and ask for nothing but itself. */
  async function withFile(path, check, initScript = countGlCalls) {
    const page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
    const complaints = [];
    const requests = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => requests.push(request.url()));
    try {
      await page.addInitScript(initScript);
      await loadFile(page, path);
      await check(page);
      assert.deepEqual(complaints, []);
      assert.deepEqual(requests, [pathToFileURL(path).href]);
    } finally {
      await page.close();
    }
  }

  async function withData(data, check, initScript) {
    const path = join(folder, "page.html");
    await writeFile(path, fillPage(template, data));
    await withFile(path, check, initScript);
  }

  const scratchPath = (name) => join(folder, name);

  function scratchFile(name, text) {
    writeFileSync(scratchPath(name), text);
    return scratchPath(name);
  }

  return { withData, withFile, scratchPath, scratchFile };
}
