/** @import {Edge, Network, Node} from "./network.js" */

/**
 * @typedef {object} Filter
 * @property {ReadonlySet<string>} hiddenTypes
 * @property {ReadonlySet<string>} hiddenSectors
 * @property {number} radius Of the agent, in metres.
 */

/** Half of the millimetre to which sizes are rounded, so that a change of units cannot make an exact fit fail. */
export const SIZE_TOLERANCE = 0.0005;

/** @param {number | undefined} size @param {Filter} filter */
const fits = (size, filter) => size === undefined || size >= filter.radius - SIZE_TOLERANCE;

/** @param {Node} node @param {Filter} filter */
export const nodePasses = (node, filter) => fits(node.source.size, filter) && !filter.hiddenSectors.has(node.sector);

/** @param {Edge} edge @param {Filter} filter */
const edgeHasRoom = ({ from, to, source }, filter) =>
  fits(source.size, filter) && nodePasses(from, filter) && (!to || nodePasses(to, filter));

/** @param {Edge} edge @param {Filter} filter */
export const edgePasses = (edge, filter) => !filter.hiddenTypes.has(edge.source.type) && edgeHasRoom(edge, filter);

/**
 * How many edges of each of the network's types pass the sectors and the size. A hidden type keeps its count.
 * @param {Network} network @param {Filter} filter
 */
export function countByType(network, filter) {
  /** @type {Map<string, {passing: number, total: number}>} */
  const counts = new Map();
  for (const edge of network.edges) {
    let count = counts.get(edge.source.type);
    if (!count) counts.set(edge.source.type, (count = { passing: 0, total: 0 }));
    count.total++;
    if (edgeHasRoom(edge, filter)) count.passing++;
  }
  return counts;
}
