// Takes a picture of a page that `bake view` wrote, as it first opens.

import { launchBrowser, loadFile } from "./tools/browser.js";

if (process.argv.length !== 4) {
  console.error("Usage: node screenshot.mjs PAGE.html OUT.png");
  process.exit(2);
}
const [input, output] = process.argv.slice(2);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  await loadFile(page, input);
  const failure = page.getByRole("alert");
  if (await failure.isVisible()) throw new Error(await failure.textContent());
  await page.screenshot({ path: output });
} finally {
  await browser.close();
}
