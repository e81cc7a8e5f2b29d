import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The word that `bake view` replaces by the JSON. */
export const PLACEHOLDER = "NAVBAKE_DATA";

const pathOf = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [pathOf(entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none",
    write: false,
  });
  return outputFiles[0].text.trim();
}

const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The whole page, with the placeholder where its data goes. */
export async function buildPage() {
  const [template, licence, code, style] = await Promise.all([
    readFile(pathOf("src/page.html"), "utf8"),
    readFile(pathOf("node_modules/three/LICENSE"), "utf8"),
    bundle("src/main.js"),
    bundle("src/style.css"),
  ]);
  // A browser hashes the script with its line ends made uniform.
  const script = `/*! This page includes three.js.\n\n${licence}*/\n${code}`.replace(/\r\n?/g, "\n");
  if (/<\/script|<!--/i.test(script)) throw new Error("The script holds text that would break its element");

  const parts = {
    // The browser itself then refuses any request, and any script but this one.
    policy: `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)}`,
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
