/** @import {Network} from "./network.js" */
import { carriesAgent } from "./edge_types.js";

/**
 * Connected components, whichever way the edges point. They are numbered from 0, largest first.
 * @typedef {object} Islands
 * @property {number[]} ofNode
 * @property {number[]} sizes In nodes.
 */

/** @param {Network} network @returns {Islands} */
export function findIslands({ nodes, edges }) {
  const parents = nodes.map((node) => node.index);
  /** @param {number} index */
  const rootOf = (index) => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (const { from, to, source } of edges) {
    if (to && carriesAgent(source.type)) parents[rootOf(to.index)] = rootOf(from.index);
  }

  const roots = nodes.map((node) => rootOf(node.index));
  /** @type {Map<number, number>} */
  const sizeOfRoot = new Map();
  for (const root of roots) sizeOfRoot.set(root, (sizeOfRoot.get(root) ?? 0) + 1);
  const ranked = [...sizeOfRoot].sort((a, b) => b[1] - a[1]);
  const rankOfRoot = new Int32Array(nodes.length);
  ranked.forEach(([root], rank) => (rankOfRoot[root] = rank));
  return { ofNode: roots.map((root) => rankOfRoot[root]), sizes: ranked.map(([, size]) => size) };
}
