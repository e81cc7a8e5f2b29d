// Writes the page that `bake view` fills with data.

import { writeFile } from "node:fs/promises";
import { buildPage } from "./tools/build_page.js";

if (process.argv.length !== 3) {
  console.error("Usage: node build.mjs OUT.html");
  process.exit(2);
}
await writeFile(process.argv[2], await buildPage());
