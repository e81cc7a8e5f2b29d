import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** The word that `bake view` replaces by the JSON. */
export const PLACEHOLDER = "NAVBAKE_DATA";

const pathOf = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

/** Where the runtime's module and its wrapper are, as seen from the sources. The build runs a copy, and names them. */
function runtimeInTree() {
  const root = pathOf("../../../..");
  return {
    wasm: resolve(root, process.env.NAVBAKE_BUILD ?? "build", "wasm/bin/navbake.wasm"),
    wrapper: resolve(root, "bake/runtime/js"),
  };
}

async function bundle(entry, alias) {
  const { outputFiles } = await build({
    entryPoints: [pathOf(entry)],
    bundle: true,
    alias,
    // Only the wrapper's loader, which is left out, looks at it.
    define: { "import.meta.url": "undefined" },
    minify: true,
    target: "es2022",
    legalComments: "none",
    write: false,
  });
  return outputFiles[0].text.trim();
}

const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The whole page, with the placeholder where its data goes. */
export async function buildPage({ wasm, wrapper } = runtimeInTree()) {
  const [template, licence, notices, module, code, style] = await Promise.all([
    readFile(pathOf("src/page.html"), "utf8"),
    readFile(pathOf("node_modules/three/LICENSE"), "utf8"),
    readFile(resolve(wrapper, "../../../LICENSES/wasi-libc.txt"), "utf8"),
    readFile(wasm),
    bundle("src/main.js", { navbake: resolve(wrapper, "src/index.js") }),
    bundle("src/style.css"),
  ]);
  // A browser hashes the script with its line ends made uniform.
  const script = `/*! This page includes three.js.\n\n${licence}\n${notices}*/\n${code}`.replace(/\r\n?/g, "\n");
  if (/<\/script|<!--/i.test(script)) throw new Error("The script holds text that would break its element");

  const parts = {
    // The browser itself then refuses any request, and any script but this one.
    policy:
      `default-src 'none'; img-src data:; style-src ${hashOf(style)}; ` +
      `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    module: gzipSync(module, { level: 9 }).toString("base64"),
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
  };
  const page = template
    .replace(/<!--.*?-->/gs, "")
    .replace(/\s+/g, " ")
    .replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
  if (page.split(PLACEHOLDER).length !== 2) throw new Error(`The page must hold ${PLACEHOLDER} exactly once`);
  return page;
}

/** Puts data into a page as `bake view` does. */
export const fillPage = (page, data) =>
  page.replace(PLACEHOLDER, () => JSON.stringify(data).replaceAll("<", "\\u003c"));
