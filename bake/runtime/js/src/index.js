import { NavbakeError } from "./error.js";
import { Runtime } from "./runtime.js";

export { Crowd } from "./crowd.js";
export { Graph } from "./graph.js";
export { Planner } from "./planner.js";
export { EDGE_TYPES } from "./structs.js";
export * from "./types.js";
export { NavbakeError, Runtime };

/** @param {URL | string} url @returns {Promise<ArrayBuffer | Uint8Array>} */
async function read(url) {
  if (String(url).startsWith("file:") && "process" in globalThis) {
    // Node cannot fetch a file. The name is in a variable so that bundlers for the browser leave it alone.
    const files = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new NavbakeError("cannot-load", `${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {URL | string} [url] Of navbake.wasm, by default the package's own. */
export async function loadRuntime(url = new URL("../navbake.wasm", import.meta.url)) {
  return Runtime.of(await read(url));
}
