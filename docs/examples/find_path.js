// Prints a path through the demo level, from the folder that holds keep.navpack.

import { readFile } from "node:fs/promises";
import { loadRuntime } from "navbake";

const runtime = await loadRuntime();
const graph = runtime.loadGraph(await readFile("keep.navpack"));
const path = graph.createPlanner().findPath({ x: 0, y: 0, z: 16 }, { x: -6.5, y: 0, z: -5.6 });
if (path.status !== "found") throw new Error(path.status);
console.log(`a path of ${path.length.toFixed(2)} m with ${path.points.length} points`);
