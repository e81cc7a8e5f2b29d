/** @import {Network, Node} from "./network.js" */

/**
 * The nodes that one sees. A run stops at the end of its graph.
 * @param {Network} network @param {Node} node
 */
export function seenFrom({ nodes }, { index, id, sector, source: { sees = [] } }) {
  const start = index - id;
  /** @type {Node[][]} */
  const runs = [];
  for (let i = 0; i < sees.length; i += 2) runs.push(nodes.slice(start + sees[i], start + sees[i] + sees[i + 1]));
  return runs.flat().filter((seen) => seen.sector === sector);
}
