// The baker itself, for tests of the files that it writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../../..", import.meta.url));
const PROGRAM = process.env.NAVBAKE_BAKE;

/** The options of a test or a suite that runs it. */
export const NEEDS_BAKE = Object.freeze({ skip: !PROGRAM && "NAVBAKE_BAKE is not set" });

/** Runs it in the project's root, and gives what it printed. The status may be a list of those allowed. */
export function bake(words, expectedStatus = 0) {
  const program = PROGRAM.includes("/") ? resolve(ROOT, PROGRAM) : PROGRAM;
  const { status, stdout, stderr } = spawnSync(program, words, {
    cwd: ROOT,
    encoding: "utf8",
    timeout: 300_000,
    maxBuffer: 1 << 26,
  });
  assert.ok([expectedStatus].flat().includes(status), `status ${status}: ${stdout}${stderr}`);
  return stdout;
}

/** An OBJ object of one level rectangle, with Y up. */
export const slab = (name, x0, z0, x1, z1, y = 0) =>
  `o ${name}\nv ${x0} ${y} ${z0}\nv ${x0} ${y} ${z1}\nv ${x1} ${y} ${z1}\nv ${x1} ${y} ${z0}\nf -4 -3 -2 -1\n`;
