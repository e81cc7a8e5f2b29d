// Writes the page that `bake view` fills with data.

import { writeFile } from "node:fs/promises";
import { buildPage } from "./tools/build_page.js";

if (process.argv.length !== 5) {
  console.error("Usage: node build.mjs OUT.html navbake.wasm WRAPPER_FOLDER");
  process.exit(2);
}
const [output, wasm, wrapper] = process.argv.slice(2);
await writeFile(output, await buildPage({ wasm, wrapper }));
