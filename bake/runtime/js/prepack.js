// Adds what the package ships and the repository does not keep here: the module, the types and the licence.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const root = resolve("../../..");
const tsc = resolve(root, "bake/tools/viewer/page/node_modules/typescript/bin/tsc");

copyFileSync(resolve(root, process.env.NAVBAKE_BUILD ?? "build", "wasm/bin/navbake.wasm"), "navbake.wasm");
copyFileSync(resolve(root, "LICENSES/Zlib.txt"), "LICENSE");
copyFileSync(resolve(root, "LICENSES/wasi-libc.txt"), "NOTICE");
rmSync("types", { recursive: true, force: true });
execFileSync(process.execPath, [tsc], { stdio: "inherit" });
