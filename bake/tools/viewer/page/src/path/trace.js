/** @import {Edge, Node} from "../model/network.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Gate} from "./gate.js" */
import { isOnFoot } from "../model/edge_types.js";
import { leftness, pointsOf } from "../model/points.js";
import { gateBetween, standsIn } from "./gate.js";

/** @typedef {{gate: Gate, polygon: Node}} Entry A polygon, and the gate that leads into it. */

/** @param {Node} from @param {Node} to @param {number} step */
const gateOf = (from, to, step) =>
  gateBetween(pointsOf(from.source.polygon ?? []), pointsOf(to.source.polygon ?? []), step);

/** @param {Point[]} route @param {Gate} gate */
function passesThrough(route, gate) {
  const { left, right } = gate;
  return route.slice(1).some((b, i) => {
    const a = route[i];
    const crosses =
      leftness(a, b, left) * leftness(a, b, right) <= 0 && leftness(left, right, a) * leftness(left, right, b) < 0;
    return crosses || standsIn(gate, a) || standsIn(gate, b);
  });
}

/**
 * The polygons that an edge on foot enters. One to or from the end of a link may cut across several.
 * @param {Edge} edge
 * @param {Node} first @param {Node} last The polygons that its ends stand in.
 * @param {number} step The agent's.
 * @returns {Entry[] | undefined} Nothing if it does not keep to polygons that touch.
 */
export function polygonsAlong(edge, first, last, step) {
  const direct = edge.from === first && edge.to === last && gateOf(first, last, step);
  if (direct) return [{ gate: direct, polygon: last }];

  const route = pointsOf(edge.source.route);
  /**
   * Iterating a map takes in what is added meanwhile, so this is the queue too.
   * @type {Map<Node, Entry[]>}
   */
  const reached = new Map([[first, []]]);
  for (const [polygon, entries] of reached) {
    if (polygon === last) return entries;
    const neighbours = polygon.edges.filter(({ source }) => isOnFoot(source.type)).map(({ to }) => to);
    for (const next of [last, ...neighbours]) {
      if (!next?.source.polygon || reached.has(next)) continue;
      const gate = gateOf(polygon, next, step);
      if (gate && passesThrough(route, gate)) reached.set(next, [...entries, { gate, polygon: next }]);
    }
  }
  return undefined;
}
