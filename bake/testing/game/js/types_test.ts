// Checked against the shipped types, and never run. An expected error that does not come fails the check too.

import { loadRuntime, NavbakeError, type Actor, type Graph, type Path, type Point } from "navbake";
import { Vector3 } from "three";

const graph: Graph = (await loadRuntime()).loadGraph(new Uint8Array(), { streams: true });
const actor: Actor = { radius: 0.9, biases: { jump: Infinity } };
const here = new Vector3();
const path: Path = graph.createPlanner().findPath(here, here, { actor, quick: true });
export const starts: Point[] = path.steps.map((step) => path.points[step.first]);
export const isFreed = (error: unknown) => error instanceof NavbakeError && error.code === "freed";

for (const event of graph.createCrowd().step(0.1)) {
  if (event.kind === "action") here.copy(event.action.launch);
  // @ts-expect-error Only an action has one.
  else here.copy(event.action.launch);
}
// @ts-expect-error There may be no answer.
here.copy(graph.locate(here));
// @ts-expect-error A point is not an array.
graph.locate([0, 0, 0]);
// @ts-expect-error There is no such type of edge.
graph.locate(here, { biases: { skip: 2 } });
// @ts-expect-error A cylinder needs a height.
graph.addObstacle({ kind: "cylinder", position: here, radius: 1 });
