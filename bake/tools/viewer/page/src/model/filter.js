/** @import {Edge, Node} from "./network.js" */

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
export const edgePasses = ({ from, to, source }, filter) =>
  !filter.hiddenTypes.has(source.type) &&
  fits(source.size, filter) &&
  nodePasses(from, filter) &&
  (!to || nodePasses(to, filter));
