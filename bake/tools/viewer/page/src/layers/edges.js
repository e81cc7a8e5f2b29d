/** @import {Edge} from "../model/network.js" */
/** @import {Layer} from "./layer.js" */
import { isOnFoot } from "../model/edge_types.js";
import { reverseOf } from "../model/network.js";
import { counterOf, showsEdge } from "../model/shown.js";
import { createLines } from "../render/lines.js";
import { EDGE_COLOURS } from "../render/palette.js";
import { describeEdge } from "../ui/describe_graph.js";
import { pullsFor } from "./pull.js";

/** @param {Edge} edge @param {boolean} arrow */
export function lineOfEdge({ from, to, source: { type, size, route } }, arrow) {
  return { colour: EDGE_COLOURS[type], type, size, sector: from.sector, otherSector: to?.sector, route, arrow };
}

/**
 * Whether the way back is drawn, and would look the same at every radius.
 * @param {Edge} edge
 */
function isDrawnByReverse(edge) {
  const back = reverseOf(edge);
  if (!back || back.from.index >= edge.from.index || back.source.size !== edge.source.size) return false;
  const [there, home] = [edge.source.route, back.source.route];
  /** @param {number} i */
  const mirrored = (i) => home[home.length - 3 - i + 2 * (i % 3)];
  return there.length === home.length && there.every((value, i) => Math.abs(value - mirrored(i)) < 0.001);
}

/** @type {Layer} */
export const walkingLayer = {
  label: "Edges on foot",
  colour: EDGE_COLOURS.walk,
  build(context) {
    const { network, view } = context;
    const onFoot = network.edges.filter((edge) => isOnFoot(edge.source.type));
    const drawn = onFoot.filter((edge) => !isDrawnByReverse(edge));
    const lines = drawn.map((edge) => lineOfEdge(edge, !reverseOf(edge)));
    return {
      count: onFoot.length,
      countShown: counterOf(onFoot, showsEdge),
      batches: [createLines(view, lines, { width: 1.3, pull: pullsFor(network).edge })],
      describe: (item) => describeEdge(context, drawn[item]),
    };
  },
};
